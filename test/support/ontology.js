import { execFile } from "node:child_process";
import { join } from "node:path";
import { loadOntology, loadSource, readSourcePage } from "pagegram";
import { folder, root } from "./helpers.js";

/** A folder of files, where an object stands for its JSON. Gives a function from a name to its path. */
export function files(contents) {
  const text = (content) =>
    typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content);
  const path = folder(Object.fromEntries(Object.entries(contents).map(([name, content]) => [name, text(content)])));
  return (name = "") => join(path, name);
}

export const ontologyOf = (content, options) => loadOntology(files({ o: content })("o"), options);

/** An ontology of one entity, Item. */
export const item = (properties, more) => ({ title: "Item", type: "object", properties, ...more });

export const strings = (...names) => item(Object.fromEntries(names.map((name) => [name, { type: "string" }])));

/** Attributes by XPath. */
export const xpaths = (queries) =>
  Object.fromEntries(Object.entries(queries).map(([name, xpath]) => [name, { xpath }]));

export function sourceOf(ontology, description, others) {
  return loadSource(
    files({ o: ontology, "s.json": { file: "p.html", ontology: "o", ...description }, ...others })("s.json"),
  );
}

/** For each record of a page, its values, or its faults as one text. */
export async function rowsOf(ontology, description, html, others) {
  const { records } = await readSourcePage(await sourceOf(ontology, description, others), { html });
  return records.map(({ values, faults }) => faults.map(({ message }) => message).join("; ") || values);
}

export const bin = join(root, "bin/pagegram.js");

/** Runs the command line without blocking, so that a server in this process can answer it. */
export function run(cwd, ...args) {
  return new Promise((resolve) =>
    execFile(process.execPath, [bin, ...args], { cwd }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

export const jsonLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A shop's offers, keyed by name, with a page and a description for them. */
export const offers = item(
  { name: {}, price: { type: "number", minimum: 0 }, note: {} },
  { required: ["name", "price"], "x-key": "name" },
);

export const offersPage = (prices) =>
  `<ul>${Object.entries(prices)
    .map(([name, price]) => `<li><b>${name}</b><i>${price}</i>`)
    .join("")}</ul>`;

export const offersAt = (url, more) => ({
  url,
  ontology: "offers",
  attributes: xpaths({ name: "//b", price: "//i" }),
  ...more,
});
