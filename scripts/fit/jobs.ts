// What the worker threads do. Lessons are large, so they pass between the jobs as files.
import { readFileSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import type { Model } from "../../src/induce/generalise/model.js";
import { readSite } from "../corpus.js";
import { type Trial, trials } from "./evaluate.js";
import { labelsOf } from "./labels.js";
import type { Lesson } from "./lesson.js";
import { Teacher } from "./teach.js";
import { train } from "./train.js";

/** More labels a site took longer and gained nothing in cross-validation. */
const TAUGHT_LABELS = 4;
const TRIED_LABELS = 3;
const CORRECTIONS = 2;

/** Gives, for the site's own example, the parts of the grammar that no candidate gets right. */
export function teach({ folder, file }: { folder: string; file: string }): string[] {
  const site = readSite(folder);
  const teacher = new Teacher(site);
  const teachings = labelsOf(site, TAUGHT_LABELS, 1).map((label) => teacher.teach(label));
  writeFileSync(file, serialize(teachings.flatMap(({ lessons }) => lessons)));
  return teachings[0]!.unreachable;
}

export function fit(files: string[]): Model {
  return train(files.flatMap((file) => deserialize(readFileSync(file)) as Lesson[]));
}

/** The trials for the site's own example, with corrections, and for other labels, without. */
export function evaluate({ folder, model }: { folder: string; model: Model }): Trial[][] {
  const site = readSite(folder);
  return labelsOf(site, TRIED_LABELS).map((label, index) => trials(site, label, model, index === 0 ? CORRECTIONS : 0));
}
