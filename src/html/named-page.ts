export interface NamedPage {
  /** What errors call the page. */
  readonly name: string;
  readonly html: string;
}
