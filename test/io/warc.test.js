import { join } from "node:path";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { extractPages, parseGrammar } from "pagegram";
import { names, warcRecord, warcResponse } from "../support/batches.js";
import { folder, pagegram } from "../support/helpers.js";
import { listGrammar, listPage } from "../support/site.js";

const url = "https://shop.example/a/";
const html = "Content-Type: text/html";
const saved = (bytes, name = "crawl.warc") => join(folder({ [name]: bytes }), name);
const chunked = (bytes) =>
  Buffer.concat([Buffer.from(`${bytes.length.toString(16)}\r\n`), bytes, Buffer.from("\r\n0\r\n\r\n")]);

const crawl = [
  warcRecord("warcinfo", "", "software: test"),
  warcRecord("request", url, "GET /a/ HTTP/1.1\r\n\r\n"),
  warcResponse(url, listPage("one", "2")),
  warcRecord("response", "dns:shop.example", "20270104\nshop.example. 60 IN A 192.0.2.1\n"),
  warcResponse(url, listPage("missing"), html, "404 Not Found"),
  warcResponse(url, listPage("script"), "Content-Type: text/javascript"),
  warcRecord("resource", url, listPage("two"), `${html}\r\n`),
];

test("an archive gives its HTML pages, plain or gzipped record by record", async () => {
  assert.equal(await names(saved(Buffer.concat(crawl))), ["one", "two"]);
  const packed = Buffer.concat(crawl.map((record) => gzipSync(record)));
  assert.equal(await names(saved(packed, "crawl.WARC.gz")), ["one", "two"]);
  const { stdout } = pagegram(folder({ "site.pgram": listGrammar }), ["extract", "site.pgram", "-"], packed);
  assert.equal(JSON.parse(stdout), [{ name: "one" }, { name: "two" }]);
});

test("an archived page has its address", async () => {
  for await (const { source, next } of extractPages(parseGrammar(listGrammar), saved(crawl[2]))) {
    return assert.equal([source, next], [url, `${url}2`]);
  }
  assert.unreachable();
});

test("a response is read as it was sent", async () => {
  const page = listPage("ok");
  const responses = [
    warcResponse(url, chunked(gzipSync(page)), `${html}\r\ntransfer-encoding: Chunked\r\ncontent-encoding: gzip`),
    warcResponse(url, brotliCompressSync(page), `${html}\r\nContent-Encoding: br`),
    warcResponse(url, deflateSync(page), `${html}\r\nContent-Encoding: deflate`),
    warcResponse(url, deflateRawSync(page), `${html}\r\nContent-Encoding: deflate`),
    warcResponse(url, page, `${html}\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked`),
    warcResponse(url, `<html>${page}`, "Server: old"),
    warcRecord("response", url, `HTTP/1.0 200 OK\n${html}\n\n${page}`),
    warcResponse(url, listPage("\xe4\xe0"), `${html}; charset=windows-1251`),
  ];
  assert.equal(await names(saved(Buffer.concat(responses))), [...Array(7).fill("ok"), "да"]);
});

test("a damaged page is reported, and the archive goes on", async () => {
  const responses = [
    warcResponse(url, gzipSync(listPage("a")).subarray(0, 20)),
    warcRecord("resource", url, listPage("b"), `${html}\r\nWARC-Truncated: length\r\n`),
    crawl[2],
  ];
  assert.equal(await names(saved(Buffer.concat(responses))), ["bad-archive", "bad-archive", "one"]);
});

test("an archive that is cut anywhere within a record gives the pages before it, and an error", async () => {
  for (const last of [crawl[1], crawl[2]]) {
    for (let length = 1; length < last.length - 4; length += 7) {
      const cut = Buffer.concat([crawl[2], last.subarray(0, length)]);
      assert.equal(await names(saved(cut)), ["one", "bad-archive"], `cut at ${length}`);
    }
  }
  const packed = Buffer.concat([gzipSync(crawl[2]), gzipSync(crawl[2]).subarray(0, 60)]);
  assert.equal(await names(saved(packed, "cut.warc.gz")), ["one", "bad-archive"]);
});

test("what is not what its name says is refused, not misread", async () => {
  const files = [saved(listPage("a")), saved(crawl[2], "crawl.html"), saved(crawl[0]), saved("")];
  assert.equal(await names(files), Array(4).fill("bad-archive"));
});

test.run();
