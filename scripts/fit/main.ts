// Fits the learner's weights on corpus folders, and reports how well they do on sites that they were not fitted on.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { Piscina } from "piscina";
import { mean } from "../../src/collections.js";
import { MIN_DOUBT } from "../../src/induce/generalise/doubts.js";
import type { Model } from "../../src/induce/generalise/model.js";
import { familyOf, siteFolders } from "../corpus.js";
import type { Trial } from "./evaluate.js";
import type * as jobs from "./jobs.js";
import { lot } from "./labels.js";

const { values: options, positionals: corpora } = parseArgs({
  allowPositionals: true,
  options: {
    lessons: { type: "string" },
    invented: { type: "string", default: "640" },
    stress: { type: "string", multiple: true, default: [] },
    folds: { type: "string", default: "4" },
    out: { type: "string", default: "src/induce/generalise/weights.json" },
  },
});
/** A small page made to show one kind of trouble stands for many sites, so it counts as this many. */
const STRESS = 3;

const stressed = new Set(options.stress.flatMap(siteFolders));
const folders = [...corpora.flatMap(siteFolders), ...stressed];
if (folders.length === 0) {
  console.error(
    "Usage: npm run fit -- CORPUS… [--stress CORPUS] [--invented N] [--lessons DIR] [--folds N] [--out FILE]. docs/fitting.md says what a corpus holds.",
  );
  process.exit(2);
}

const pool = new Piscina({
  filename: new URL("jobs.js", import.meta.url).href,
  maxThreads: availableParallelism(),
  resourceLimits: { maxOldGenerationSizeMb: 4096, maxYoungGenerationSizeMb: 384 },
});
type Jobs = typeof jobs;
const run = <N extends keyof Jobs>(name: N, input: Parameters<Jobs[N]>[0]): Promise<ReturnType<Jobs[N]>> =>
  pool.run(input, { name });

const scratch = options.lessons ?? mkdtempSync(join(tmpdir(), "pagegram-fit-"));
mkdirSync(scratch, { recursive: true });
try {
  const folds = Number(options.folds);
  const sites = await Promise.all(
    folders.map(async (folder) => {
      const name = basename(folder);
      const file = join(scratch, `${name}-${lot(folder)}`);
      return {
        name,
        folder,
        file,
        fold: lot(familyOf(name)) % folds,
        unreachable: await run("teach", { folder, file }),
      };
    }),
  );
  const invented = Array.from({ length: Number(options.invented) }, (_, number) => join(scratch, `invented-${number}`));
  await Promise.all(invented.map((file, number) => run("teachInvented", { number, file })));
  const fitOn = (some: typeof sites): Promise<Model> =>
    run("fit", {
      real: some.flatMap(({ folder, file }) => Array<string>(stressed.has(folder) ? STRESS : 1).fill(file)),
      invented,
    });
  const [model, ...foldModels] = await Promise.all([
    fitOn(sites),
    ...Array.from({ length: folds }, (_, held) => fitOn(sites.filter(({ fold }) => fold !== held))),
  ]);
  writeFileSync(options.out, `${JSON.stringify(model, null, 2)}\n`);
  for (const corpus of folds > 0 ? corpora : []) {
    const own = new Set(siteFolders(corpus));
    report(
      corpus,
      await Promise.all(
        sites
          .filter(({ folder }) => own.has(folder))
          .map(async (site) => ({
            ...site,
            trials: await run("evaluate", { folder: site.folder, model: foldModels[site.fold]! }),
          })),
      ),
    );
  }
} finally {
  if (options.lessons === undefined) rmSync(scratch, { recursive: true });
}

function report(corpus: string, sites: { name: string; unreachable: string[]; trials: Trial[][] }[]): void {
  const share = (some: Trial[], test: (trial: Trial) => boolean): string =>
    `${some.filter(test).length} of ${some.length} (${(100 * mean(some, test)).toFixed(1)}%)`;
  const summary = (some: Trial[]): string =>
    `${share(some, ({ exact }) => exact)} exact, mean record F1 ${mean(some, ({ f1 }) => f1).toFixed(3)}`;
  const uncorrected = sites.flatMap(({ trials }) => trials.map(([first]) => first!));
  const flagged = (test: (trial: Trial) => boolean): string =>
    share(uncorrected.filter(test), ({ doubt }) => doubt >= MIN_DOUBT);
  const missed = sites.filter(({ trials }) => !trials[0]![0]!.exact);
  const names = (some: typeof sites): string => `${some.length}: ${some.map(({ name }) => name).join(" ")}`;
  console.log(`${corpus}, cross-validated by site
  own example:      ${summary(sites.map(({ trials }) => trials[0]![0]!))}
  other labels:     ${summary(sites.flatMap(({ trials }) => trials.slice(1).flat()))}
  two corrections:  ${summary(sites.map(({ trials }) => trials[0]!.at(-1)!))}
Flagged as unsure
  wrong on the labelled page:  ${flagged(({ exactHere }) => !exactHere)}
  wrong only on other pages:   ${flagged(({ exact, exactHere }) => exactHere && !exact)}
  right:                       ${flagged(({ exact }) => exact)}
Missed from the own example
  no right candidate, ${names(missed.filter(({ unreachable }) => unreachable.length > 0))}
  ranked too low, ${names(missed.filter(({ unreachable }) => unreachable.length === 0))}
  still wrong after two corrections, ${names(sites.filter(({ trials }) => !trials[0]!.at(-1)!.exact))}`);
}
