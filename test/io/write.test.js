import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { writeStream } from "../../dist/src/io/write.js";
import { folder, rejects } from "../support/helpers.js";

async function* streamOf(texts) {
  yield* texts;
}

test("a file may be written again with the same text, and with no other", async () => {
  const path = join(folder({ out: "né\nb\n" }), "out");
  await writeStream(path, streamOf(["né\n", "", "b\n"]), false);
  for (const texts of [["né\n"], ["né\n", "c\n"], ["né\nb\n", "c\n"]])
    await rejects(writeStream(path, streamOf(texts), false), "would-overwrite", /--force/);
  assert.is(readFileSync(path, "utf8"), "né\nb\n");
});

test.run();
