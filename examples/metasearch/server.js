// Three invented search engines. Each knows a part of one small web, and ranks and links it in a way of its own.
import { createServer } from "node:http";

const web = [
  ["harbour.example/tides", "Harbour tide tables", "High and low water for the week."],
  ["moon.example/pull", "Why the tide turns", "The moon, the sun and the sea."],
  ["pools.example/guide", "Life in tide pools", "What to look for at low water."],
  ["mill.example/history", "The old tide mill", "Flour from the ebb."],
  ["ferry.example/times", "Ferry times", "Crossings to the islands."],
].map(([address, title, summary]) => ({ address, title, summary }));

const search = (ranking, words) =>
  ranking.map((number) => web[number]).filter(({ title }) => title.toLowerCase().includes(words.toLowerCase()));

function heron({ searchParams }) {
  const hits = search([0, 1, 2, 4], searchParams.get("q") ?? "").map(
    ({ address, title, summary }) => `<li class="hit"><a href="https://${address}">${title}</a><p>${summary}</p></li>`,
  );
  const paid = '<li class="hit paid"><a href="https://boots.example/">Dry boots</a></li>';
  return hits.length > 0 ? `<ol>${paid}${hits.join("")}</ol>` : "<p>Nothing found.</p>";
}

function lantern({ searchParams }) {
  const from = Number(searchParams.get("from"));
  const hits = search([3, 1, 0, 4], searchParams.get("words") ?? "").map(
    ({ address, title, summary }) =>
      `<dt><a href="/out?to=${encodeURIComponent(`http://www.${address}/`)}">${title}</a><dd>${summary}`,
  );
  return hits.length > from ? `<dl>${hits.slice(from, from + 2).join("")}</dl>` : "<b>No matches</b>";
}

function sextant({ pathname }) {
  const hits = search([1, 2, 4], new URLSearchParams(`q=${pathname.split("/")[2]}`).get("q")).map(
    ({ address, title }, rank) => `<tr><td>${rank + 1}<td><a href="https://${address}?utm_source=sextant">${title}</a>`,
  );
  return hits.length > 0 ? `<table><tr><th>Rank<th>Page${hits.join("")}</table>` : "<p>Try other words.</p>";
}

const engines = new Map(Object.entries({ heron, lantern, sextant }));

const server = createServer((request, response) => {
  const url = new URL(request.url, "http://127.0.0.1");
  const page = engines.get(url.pathname.split("/")[1])?.(url);
  response.writeHead(page ? 200 : 404, { "content-type": "text/html; charset=utf-8" }).end(page);
});
server.listen(process.env.PORT ?? 8712, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
