import { DEFAULT_LEASE, startWorker } from "../../batch/queue/worker.js";
import { command } from "../command.js";
import { number, text } from "../options.js";
import { Status, say } from "../status.js";
import { stopSignal } from "../stop-signal.js";

export default command({
  declare: (line) =>
    line
      .usage("$0 worker --queue redis://HOST:PORT")
      .example("$0 worker --queue redis://queue.internal:6379", "")
      .demandCommand(0, 0, "", "A worker is given its grammar and pages by extract. Name only the queue, with --queue.")
      .options({
        queue: { ...text("The Redis server that extract --queue hands pages to"), demandOption: true },
        threads: { ...number("How many threads parse pages"), defaultDescription: "one a core" },
        lease: {
          ...number("The seconds of silence after which others take over this worker's pages"),
          defaultDescription: `${DEFAULT_LEASE}`,
        },
      }),
  async run(_, { queue, threads, lease }) {
    const worker = await startWorker(queue, { threads, lease, onNotice: say });
    const stop = stopSignal();
    say(`Taking pages from ${worker.queue}.`);
    await stop;
    await worker.close();
    return Status.fine;
  },
});
