export interface Options {
  /** The page's own address. Links stay as written without it. */
  baseUrl?: string;
}

export interface Problem {
  code:
    | "page-redesigned"
    | "page-blocked"
    | "page-truncated"
    | "page-needs-javascript"
    | "field-lost"
    | "field-changed"
    | "required-field-missing"
    | "top-skip-missing"
    | "page-too-large"
    | "page-unreadable";
  message: string;
  field?: string;
}

export interface Result<R> {
  records: R[];
  /** The link to the next page, if the grammar has a rule for it. */
  next: string | null;
  problems: Problem[];
}
