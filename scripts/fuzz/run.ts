// Feeds one parser mutated input for some seconds, and prints the smallest case that breaks its law.
import fc from "fast-check";
import { laws } from "./laws.js";

const [name = "", seconds = "600", seed = "1"] = process.argv.slice(2);
if (!Object.hasOwn(laws, name)) throw new Error(`Usage: run.js ${Object.keys(laws).join("|")} [SECONDS] [SEED]`);

const law: fc.IAsyncProperty<unknown> = (await laws[name as keyof typeof laws]()) as never;
const end = Date.now() + Number(seconds) * 1000;
const findings = new Set<string>();
let cases = 0;
// Short rounds, each with its own seed, let the run go on after a finding.
for (let round = Number(seed); Date.now() < end; round++) {
  const { numRuns, failed, counterexample, errorInstance } = await fc.check(law, { seed: round, numRuns: 100 });
  cases += numRuns;
  const kind = String(errorInstance).split("\n")[0]!;
  if (!failed || findings.has(kind)) continue;
  findings.add(kind);
  console.log(`seed ${round}: ${JSON.stringify(counterexample)}\n`, errorInstance);
}
console.log(`${name}: ${cases} cases, ${findings.size} kinds of finding`);
process.exitCode = findings.size > 0 ? 1 : 0;
