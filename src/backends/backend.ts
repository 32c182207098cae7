import type { Options, Result } from "../../templates/result-types.js";
import type { Values } from "../../templates/results.js";
import type { CoreGrammar } from "../grammar/core.js";

/** Prints a core grammar in some language. This is all that a new target has to provide. */
export interface Backend {
  /** `name` is the grammar's file name without `.pgram`; the files go by it. */
  emit(core: CoreGrammar, name: string): EmittedFile[] | Promise<EmittedFile[]>;
}

export interface EmittedFile {
  readonly name: string;
  readonly text: string;
}

/** What every emitted module exports. */
export interface Parser<R = Values> {
  /** Never throws. */
  read(this: void, html: string, options?: Options): Result<R>;
  /** Throws a `DriftError` if `read` would report a problem. */
  parse(this: void, html: string, options?: Options): R[];
}
