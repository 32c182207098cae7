import { eventLine, eventLog } from "../../ontology/agents/event-log.js";
import type { WatchEvent } from "../../ontology/agents/journal.js";
import { DEFAULT_INTERVAL, watchOpen } from "../../ontology/agents/watch.js";
import { openAllSources } from "../../ontology/collect/sources.js";
import { command } from "../command.js";
import { flag, number, text, texts } from "../options.js";
import { key, language, namedSources, sourceOptions } from "../source-options.js";
import { Status, complain } from "../status.js";
import { stopSignal } from "../stop-signal.js";

export default command({
  declare: (line) =>
    line
      .usage("$0 watch SOURCE… [--when CONDITION] [--interval SECONDS] [--state FILE]")
      .example('$0 watch quotes/*.yaml --when "price < 100" --out alerts.jsonl', "")
      .demandCommand(1, "Name at least one source description.")
      .options({
        when: text("An XPath or XQL condition that a record must meet for its change to be printed"),
        language,
        key,
        ignore: texts("An attribute whose change is no change"),
        interval: { ...number("The seconds between polls"), defaultDescription: `${DEFAULT_INTERVAL}` },
        once: flag("Poll once, and end"),
        state: { ...text("The file that remembers the records"), defaultDescription: "one in .pagegram/" },
        out: text("The file to append the changes to, instead of standard output"),
        ...sourceOptions,
      }),
  async run(descriptions, given) {
    const { when, language, ignore, interval, once, state, out } = given;
    const { opened, options } = await namedSources(descriptions, given, openAllSources);
    const onEvent = out === undefined ? print : eventLog(out);
    // The event in hand is finished first.
    const stop = new AbortController();
    void stopSignal().then(() => stop.abort());
    const problems = await watchOpen(opened, {
      ...options,
      when,
      language,
      ignore,
      interval,
      once,
      state,
      onEvent,
      signal: stop.signal,
    });
    if (!once) return Status.fine;
    for (const { code, message } of problems) complain(code, message);
    return problems.length > 0 ? Status.drifted : Status.fine;
  },
});

/** A failed write never resolves: the event stays undelivered, and the stream's error ends the process. */
function print(event: WatchEvent): Promise<void> {
  return new Promise((resolve) => process.stdout.write(eventLine(event), (error) => error || resolve()));
}
