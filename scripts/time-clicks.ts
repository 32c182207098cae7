// Clicks on the values of each site's example, on the corpus's pages of about 500 kB, and prints how long answers take.
//   node dist/scripts/time-clicks.js CORPUS
// The time is the server's: it leaves out the browser's painting.
import { quantile } from "../src/drift/figures.js";
import { PagegramError, startLabelling } from "../src/index.js";
import { least, sortBy } from "../src/collections.js";
import { findSpots } from "../src/induce/labels/spots.js";
import { readSite, siteFolders } from "./corpus.js";

const [SMALLEST, LARGEST] = [400_000, 600_000];

const times = { wall: [] as number[], CPU: [] as number[] };
let pages = 0;
let refused = 0;
for (const folder of process.argv.slice(2).flatMap(siteFolders)) {
  const {
    pages: [source],
    example,
  } = readSite(folder);
  const size = Buffer.byteLength(source!.html);
  if (size < SMALLEST || size > LARGEST) continue;
  pages++;
  const session = await startLabelling([source!]);
  await session.act({ type: "clear" });
  const clicked: number[] = [];
  for (const value of Object.values(example).flatMap((values) => [values ?? []].flat().slice(0, 1))) {
    const [spot] = sortBy(findSpots(session.page, value), ({ holder }) =>
      least(clicked, (at) => Math.abs(holder - at)),
    );
    if (!spot) continue;
    clicked.push(spot.holder);
    const [start, used] = [performance.now(), process.cpuUsage()];
    await session
      .act({ type: "pick", element: spot.holder, selection: spot.attribute ? undefined : value })
      .catch((error: unknown) => {
        if (!(error instanceof PagegramError)) throw error;
        refused++;
      });
    JSON.stringify(await session.view());
    const { user, system } = process.cpuUsage(used);
    times.wall.push(performance.now() - start);
    times.CPU.push((user + system) / 1000);
  }
}
console.log(`${times.wall.length} clicks on ${pages} pages, ${refused} of them refused`);
for (const [clock, some] of Object.entries(times)) {
  const [median, ninth, worst] = [0.5, 0.9, 1].map((share) => Math.round(quantile(some, share)));
  console.log(`${clock}: median ${median} ms, 9 in 10 within ${ninth} ms, worst ${worst} ms`);
}
