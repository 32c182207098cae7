import type * as checking from "./check/check.js";
import type * as files from "./check/files.js";
import type * as diffing from "./diff/diff.js";
import type * as profiling from "./profile.js";
import type * as repairing from "./repair/repair.js";

export type { CheckOptions, CheckProblem, FieldReport, Report } from "./check/check.js";
export type { CheckFilesOptions, FileReport } from "./check/files.js";
export type { Change, ChangeKind } from "./diff/change.js";
export type { Diff, DiffOptions } from "./diff/diff.js";
export type { RecordChange } from "./diff/records.js";
export type { Figures } from "./figures.js";
export type { RepairDoubt } from "./repair/doubts.js";
export type { Repair, RepairOptions } from "./repair/repair.js";

/** Compares what two grammars mean, and with a page also what they read. */
export const diff: typeof diffing.diff = async (...given) => (await import("./diff/diff.js")).diff(...given);

/** Reports how well a page fits a grammar. */
export const check: typeof checking.check = async (...given) => (await import("./check/check.js")).check(...given);

/** Checks pages against a grammar file, and each saved page against the approved records beside it. */
export const checkFiles: typeof files.checkFiles = async (...given) =>
  (await import("./check/files.js")).checkFiles(...given);

/** Checks every grammar in and below a folder against its saved pages. */
export const checkFolder: typeof files.checkFolder = async (...given) =>
  (await import("./check/files.js")).checkFolder(...given);

/** The grammar with a drift baseline, measured on pages that it reads well. */
export const profiled: typeof profiling.profiled = async (...given) =>
  (await import("./profile.js")).profiled(...given);

/** Learns a grammar for a changed page from what the old grammar knows, with no new example. */
export const repair: typeof repairing.repair = async (...given) =>
  (await import("./repair/repair.js")).repair(...given);
