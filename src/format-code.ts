// The build copies these few of Prettier's files, as the whole package would be a quarter of an install.
import * as babel from "#prettier/plugins/babel";
import * as estree from "#prettier/plugins/estree";
import { format } from "#prettier/standalone";

/** A TypeScript or JavaScript file as Prettier lays it out. Any other stays as it is. */
export async function formatted(name: string, text: string): Promise<string> {
  if (!/\.[jt]s$/.test(name)) return text;
  const parser = name.endsWith(".ts") ? "babel-ts" : "babel";
  return format(text, { filepath: name, parser, plugins: [babel, estree], printWidth: 120 });
}
