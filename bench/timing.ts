/** In milliseconds. A period holds many runs, so that the garbage of each is paid for. */
const PERIOD = 30;
const ROUNDS = 3;

export interface Work {
  run(): unknown;
  /** For how many milliseconds to run it before it is timed. */
  readonly warmUp: number;
}

/**
 * Tells the milliseconds since it was started: by the clock or, if that is less, the processor.
 * So neither other programs nor the engine's helper threads count against anyone.
 */
export function stopwatch(): () => number {
  const usage = process.cpuUsage();
  const start = performance.now();
  return () => {
    const { user, system } = process.cpuUsage(usage);
    return Math.min(performance.now() - start, (user + system) / 1000 || Infinity);
  };
}

async function meanOver(milliseconds: number, work: Work): Promise<number> {
  const elapsed = stopwatch();
  const end = performance.now() + milliseconds;
  let runs = 0;
  do {
    const result = work.run();
    if (result instanceof Promise) await result;
    runs++;
  } while (performance.now() < end || elapsed() < milliseconds);
  return elapsed() / runs;
}

/** The milliseconds that each work takes, in its best period. They take turns, so all meet the same noise. */
export async function race(works: readonly Work[]): Promise<number[]> {
  for (const work of works) if (work.warmUp > 0) await meanOver(work.warmUp, work);
  const best = works.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, work] of works.entries()) {
      // The first collection after a change of turn clears up after the other work, and so is not timed.
      await meanOver(PERIOD, work);
      best[index] = Math.min(best[index]!, await meanOver(PERIOD, work));
    }
  }
  return best;
}
