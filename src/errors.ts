export type ErrorCode =
  | "bad-usage"
  | "bad-grammar"
  | "bad-example"
  | "bad-labels"
  | "value-not-found"
  | "examples-conflict"
  | "no-grammar-found"
  | "page-too-large"
  | "cannot-read"
  | "cannot-write"
  | "would-overwrite"
  | "bad-archive"
  | "fetch-failed"
  | "private-host"
  | "robots-disallowed"
  | "queue-failed"
  | "missing-package"
  | "bad-records"
  | "cannot-repair"
  | "bad-ontology"
  | "bad-source"
  | "source-too-slow"
  | "bad-query"
  | "bad-state"
  | "no-list-found"
  | "cannot-serve";

/** A fault in the input, not in pagegram. The message gives the cause and the next step. */
export class PagegramError extends Error {
  override readonly name = "PagegramError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
