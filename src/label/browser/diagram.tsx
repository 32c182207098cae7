import { useLayoutEffect, useRef } from "preact/hooks";
import railroad, { type Track } from "railroad-diagrams";
import { type GeneralGrammar, type Grammar, type Part, type StrictGrammar, isGroup } from "../../grammar/grammar.js";
import { printParts, printPath, printReading } from "../../grammar/print.js";
import { colourOf } from "./paint.js";

const { Choice, Comment, NonTerminal, Optional, Sequence, Terminal, ZeroOrMore } = railroad;

interface Rule {
  readonly name: string;
  readonly colour?: string;
  readonly tracks: Track[];
}

function pageRule(topSkip: string, trash: readonly string[]): Rule {
  const top = topSkip ? [Comment("skip to"), Terminal(topSkip)] : [];
  const others = trash.map((one) => Sequence(Comment("trash"), Terminal(one)));
  return { name: "page", tracks: [...top, ZeroOrMore(Choice(0, NonTerminal("item"), ...others))] };
}

function generalRules({ topSkip, item, fields, trash, next }: GeneralGrammar): Rule[] {
  const counted = { one: Sequence, optional: Optional, list: ZeroOrMore };
  const choice = (readings: typeof next): Track => Choice(0, ...readings.map((one) => Terminal(printReading(one))));
  const start = [...(item.run ? [Comment("run from")] : []), Terminal(printPath(item.path) || "the whole page")];
  return [
    pageRule(printPath(topSkip), trash.map(printPath)),
    { name: "item", tracks: [...start, ZeroOrMore(Choice(0, ...fields.map(({ name }) => NonTerminal(name))))] },
    ...fields.map(({ name, count, readings }, index) => ({
      name,
      colour: colourOf(index),
      tracks: [counted[count](choice(readings))],
    })),
    ...(next.length > 0 ? [{ name: "next", tracks: [choice(next)] }] : []),
  ];
}

function strictRules({ topSkip, item, trash }: StrictGrammar): Rule[] {
  const trackOf = (part: Part): Track =>
    isGroup(part)
      ? (part.kind === "optional" ? Optional : ZeroOrMore)(Sequence(...part.tokens.map(trackOf)))
      : Terminal(printParts([part]));
  return [
    pageRule(printParts(topSkip), trash.length > 0 ? [printParts(trash)] : []),
    { name: "item", tracks: item.map(trackOf) },
  ];
}

export function Diagram({ grammar }: { grammar: Grammar }) {
  return (
    <div class="diagrams">
      {(grammar.kind === "strict" ? strictRules(grammar) : generalRules(grammar)).map((rule) => (
        <RuleDiagram {...rule} />
      ))}
    </div>
  );
}

function RuleDiagram({ name, colour, tracks }: Rule) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current!.replaceChildren(railroad.Diagram(...tracks).toSVG()));
  return (
    <figure class={colour}>
      <figcaption>{name}</figcaption>
      <div ref={holder} />
    </figure>
  );
}
