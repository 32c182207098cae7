import type { SamplePage } from "../sample-page.js";

export function isStress(page: SamplePage, element: number): boolean {
  return (
    /^(?:b|em|i|mark|strong|u|sup|sub|code)$/.test(page.nameOf(element)) ||
    page.classes(element).some((name) => /highlight|match/i.test(name))
  );
}

/** Whether an element only stresses words of a longer text, as a search engine does with those of the query. */
export function isStressAmidText(page: SamplePage, element: number): boolean {
  return (
    isStress(page, element) && (page.piece(element - 1) !== "" || page.piece(page.outline.closers[element]!) !== "")
  );
}
