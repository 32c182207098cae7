import { PagegramError } from "../../src/errors.js";
import { sum } from "../../src/collections.js";
import { doubtsOf } from "../../src/induce/generalise/doubts.js";
import { generalise } from "../../src/induce/generalise/generalise.js";
import type { Model } from "../../src/induce/generalise/model.js";
import { taskOf } from "../../src/induce/labels/task.js";
import { SamplePage } from "../../src/induce/sample-page.js";
import { readPage } from "../../templates/builder.js";
import type { Values } from "../../templates/results.js";
import { type Site, recordKey } from "../corpus.js";
import type { Label } from "./labels.js";

export interface Trial {
  readonly exact: boolean;
  readonly f1: number;
  /** Whether the labelled page came out right, which is all that a doubt can speak of. */
  readonly exactHere: boolean;
  /** The gravest doubt's chance, or 0. */
  readonly doubt: number;
}

interface Correction {
  readonly page: number;
  readonly record: Values;
  readonly rejected: boolean;
}

/** Learns from one label, then again after each correction, until the site is exact or the corrections run out. */
export function trials(site: Site, label: Label, model: Model, corrections: number): Trial[] {
  const pages = site.pages.map(({ html, name }) => new SamplePage(html, name));
  const given: Correction[] = [{ ...label, rejected: false }];
  const recordsGiven = (rejected: boolean): Values[] =>
    given.filter((one) => one.rejected === rejected).map(({ record }) => record);
  const results: Trial[] = [];
  for (;;) {
    const shown = [...new Set(given.map(({ page }) => site.pages[page]!))];
    let learned;
    try {
      learned = generalise(taskOf(shown, recordsGiven(false), recordsGiven(true)), model);
    } catch (error) {
      if (!(error instanceof PagegramError)) throw error;
      return [...results, { exact: false, exactHere: false, f1: 0, doubt: 1 }];
    }
    const found = pages.map((page) => readPage(page, learned.grammar).records);
    const isRight = (page: number): boolean =>
      keysOf(site, found[page]!).join() === keysOf(site, site.records[page]!).join();
    const missed = site.records.map((records, page) => surplus(site, records, found[page]!));
    const total = sum(site.records, (records, page) => records.length + found[page]!.length);
    results.push({
      exact: pages.every((_, page) => isRight(page)),
      exactHere: isRight(label.page),
      f1: (2 * sum(site.records, (records, page) => records.length - missed[page]!.length)) / total,
      doubt: doubtsOf(learned, 0)[0]?.chance ?? 0,
    });
    // A user adds the first record that was missed, or else rejects the first that does not belong.
    const [correction] = missed.flatMap(([record], page) => {
      const [extra] = found[page]!.filter((one) => surplus(site, [one], site.records.flat()).length > 0);
      return record ? { page, record, rejected: false } : extra ? { page, record: extra, rejected: true } : [];
    });
    if (!correction || given.length > corrections) return results;
    given.push(correction);
  }
}

function keysOf(site: Site, records: readonly Values[]): string[] {
  return records.map((record) => recordKey(site, record));
}

/** The records of `these` that `those` lacks, counting repeats. */
function surplus(site: Site, these: readonly Values[], those: readonly Values[]): Values[] {
  const unmatched = keysOf(site, those);
  return these.filter((record) => {
    const at = unmatched.indexOf(recordKey(site, record));
    return at < 0 || unmatched.splice(at, 1).length === 0;
  });
}
