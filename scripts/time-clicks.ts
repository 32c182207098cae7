// Clicks on the values of each site's example, on the corpus's pages of about 500 kB, and prints how long answers take.
//   node dist/scripts/time-clicks.js CORPUS
// The time is the server's: it leaves out the browser's painting.
import { quantile } from "../src/drift/figures.js";
import { PagegramError, startLabelling } from "../src/index.js";
import { least, sortBy } from "../src/induce/collections.js";
import { findSpots } from "../src/induce/labels/spots.js";
import { readSite, siteFolders } from "./corpus.js";

const [SMALLEST, LARGEST] = [400_000, 600_000];

const times: number[] = [];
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
    const start = performance.now();
    await session
      .act({ type: "pick", element: spot.holder, selection: spot.attribute ? undefined : value })
      .catch((error: unknown) => {
        if (!(error instanceof PagegramError)) throw error;
        refused++;
      });
    JSON.stringify(await session.view());
    times.push(performance.now() - start);
  }
}
const [median, ninth, worst] = [0.5, 0.9, 1].map((share) => Math.round(quantile(times, share)));
console.log(
  `${times.length} clicks on ${pages} pages (${refused} refused): median ${median} ms, 9 in 10 within ${ninth} ms, worst ${worst} ms`,
);
