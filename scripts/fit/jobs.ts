// What the worker threads do. Lessons are large, so they pass between the jobs as files.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import type { Model } from "../../src/induce/generalise/model.js";
import { type Site, readSite } from "../corpus.js";
import { type Trial, trials } from "./evaluate.js";
import { inventSite } from "./invented/site.js";
import { labelsOf } from "./labels.js";
import type { Lesson } from "./lesson.js";
import { perturbed } from "./perturb.js";
import { Teacher, type Teaching } from "./teach.js";
import { train } from "./train.js";

/** Each label costs about a second, and a site's labels teach much the same. */
const TAUGHT_LABELS = 3;
const INVENTED_LABELS = 2;
const PERTURBED_LABELS = 1;
const PERTURBED_WEIGHT = 0.3;
/** At full weight the invented sites outvote the real ones, and cross-validation falls. */
const INVENTED_WEIGHT = 0.45;
const TRIED_LABELS = 3;
const CORRECTIONS = 2;

/** Gives, for the site's own example, the parts of the grammar that no candidate gets right. */
export function teach({ folder, file }: { folder: string; file: string }): string[] {
  if (!existsSync(file)) writeTeaching(readSite(folder), TAUGHT_LABELS, PERTURBED_LABELS, file);
  return readTeaching(file).unreachable;
}

export function teachInvented({ number, file }: { number: number; file: string }): void {
  if (!existsSync(file)) writeTeaching(inventSite(number), INVENTED_LABELS, 0, file);
}

function writeTeaching(site: Site, labels: number, perturbedLabels: number, file: string): void {
  const teacher = new Teacher(site);
  const teachings = labelsOf(site, labels, 1).map((label) => ({ label, ...teacher.teach(label) }));
  const copies = teachings
    .slice(0, perturbedLabels)
    .flatMap(({ label, right }) => (right && perturbed(site, label, right)) ?? []);
  const onCopies = copies.flatMap((copy) => new Teacher(copy.site).teach(copy.label, copy.touched).lessons);
  const lessons = [
    ...teachings.flatMap((one) => one.lessons),
    ...onCopies.map((lesson) => ({ ...lesson, weight: PERTURBED_WEIGHT })),
  ];
  writeFileSync(file, serialize({ unreachable: teachings[0]!.unreachable, lessons } satisfies Teaching));
}

function readTeaching(file: string): Teaching {
  return deserialize(readFileSync(file)) as Teaching;
}

export function fit({ real, invented }: { real: string[]; invented: string[] }): Model {
  const lessonsIn = (files: string[]): Lesson[] => files.flatMap((file) => readTeaching(file).lessons);
  return train([...lessonsIn(real), ...lessonsIn(invented).map((lesson) => ({ ...lesson, weight: INVENTED_WEIGHT }))]);
}

/** The trials for the site's own example, with corrections, and for other labels, without. */
export function evaluate({ folder, model }: { folder: string; model: Model }): Trial[][] {
  const site = readSite(folder);
  return labelsOf(site, TRIED_LABELS).map((label, index) => trials(site, label, model, index === 0 ? CORRECTIONS : 0));
}
