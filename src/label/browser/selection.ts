/** What the user is working on: a field, or its cell in one row. */
export interface Selection {
  readonly field: string;
  readonly row?: number;
  /** Whether the next click in the page gives this field's value, instead of making a field. */
  readonly isArmed?: boolean;
}

export type Select = (selection?: Selection) => void;
