import { PagegramError } from "../errors.js";
import { quote } from "../escape.js";
import { groupBy } from "../collections.js";
import { type Example, asExamples } from "../induce/labels/examples.js";
import { readText } from "../io/read.js";

export async function examplesInFiles(files: readonly string[] = [], { mayBeEmpty = false } = {}): Promise<Example[]> {
  const texts = await Promise.all(files.map(readText));
  return files.flatMap((file, at) => {
    const records = asExamples(parsedJson(texts[at]!, file), file);
    if (records.length > 0 || mayBeEmpty) return records;
    throw new PagegramError(
      "bad-example",
      `${file} holds no record. Write one, or leave out --example to learn the page's main list.`,
    );
  });
}

function parsedJson(text: string, file: string): unknown {
  // A number stays as it was typed: 9.50 must not become 9.5.
  const quoted = text.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (token) =>
    token.startsWith('"') ? token : `"${token}"`,
  );
  try {
    JSON.parse(text);
    return JSON.parse(quoted);
  } catch (error) {
    const cause = (error as Error).message.replace(/\s+/g, " ");
    throw new PagegramError(
      "bad-example",
      `${file} is not JSON: ${cause}. Write a record such as {"title": "as shown"}, with straight quotes.`,
    );
  }
}

/** The record that some `--field name=value` options make. */
export function exampleInOptions(options: readonly string[] = []): Example[] {
  const pairs = options.map((option) => {
    const [, name, value] = /^([^=]*[^=\s])\s*=(.*)$/s.exec(option.trim()) ?? [];
    if (name === undefined)
      throw new PagegramError("bad-usage", `--field ${quote(option)} has no name. Write it as --field name=value.`);
    return { name, value: value! };
  });
  const fields = [...groupBy(pairs, ({ name }) => name)].map(([name, same]) => [
    name,
    same.length > 1 ? same.map(({ value }) => value) : same[0]!.value,
  ]);
  return options.length === 0 ? [] : asExamples(Object.fromEntries(fields), "--field");
}
