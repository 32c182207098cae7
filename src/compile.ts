import type { Backend, EmittedFile, Parser } from "./backends/backend.js";
import { quote } from "./escape.js";
import type { Grammar } from "./grammar/grammar.js";
import { lower } from "./grammar/lower.js";
import { PagegramError } from "./errors.js";

const backends = {
  ts: async () => (await import("./backends/typescript/index.js")).ts,
  js: async () => (await import("./backends/typescript/index.js")).js,
  peggy: async () => (await import("./backends/peggy/index.js")).peggy,
  ohm: async () => (await import("./backends/ohm/index.js")).ohm,
} satisfies Record<string, () => Promise<Backend>>;

export type Target = keyof typeof backends;
export const targets = Object.keys(backends) as Target[];

export interface CompileOptions {
  /** A built-in target or a back end of your own. The default is `ts`. */
  readonly target?: Target | Backend;
  /** What the files are called, without their endings. The default is `parser`. */
  readonly name?: string;
}

/** Translates a grammar into the files of a parser. TypeScript and JavaScript files are formatted. */
export async function compile(grammar: Grammar, options: CompileOptions = {}): Promise<EmittedFile[]> {
  const [files, { formatted }] = await Promise.all([emit(grammar, options), import("./format-code.js")]);
  return Promise.all(files.map(async ({ name, text }) => ({ name, text: await formatted(name, text) })));
}

/** Runs the code that `compile` would write, without writing or formatting it. */
export async function load(grammar: Grammar, { target = "ts" }: { readonly target?: Target } = {}): Promise<Parser> {
  if (target === "ts" || target === "js") return (await import("./backends/typescript/index.js")).link(lower(grammar));
  const files = await emit(grammar, { target });
  let source = files.find(({ name }) => name.endsWith(".js"))!.text;
  // A data URL has no folder to find packages from.
  if (target === "ohm") source = source.replace('"ohm-js"', () => quote(import.meta.resolve("ohm-js")));
  const { read, parse } = (await import(
    `data:text/javascript;base64,${Buffer.from(source).toString("base64")}`
  )) as Parser;
  return { read, parse };
}

async function emit(grammar: Grammar, { target = "ts", name = "parser" }: CompileOptions): Promise<EmittedFile[]> {
  if (typeof target === "string" && !targets.includes(target)) {
    throw new PagegramError("bad-usage", `There is no target ${quote(target)}. Use one of: ${targets.join(", ")}.`);
  }
  const backend = typeof target === "string" ? await backends[target]() : target;
  return backend.emit(lower(grammar), name);
}
