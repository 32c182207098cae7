// A comment belongs to a rule, not to a place in the file, so it outlasts a change of the rules.
import { groupBy } from "../collections.js";
import { printable } from "../escape.js";
import type { Comment, Grammar } from "./grammar.js";

/** A printed line, and the rule that it is part of. */
export interface RuleLine {
  readonly rule: string;
  readonly text: string;
}

export const fieldRule = (name: string): string => `field ${name}`;

/** Ties each comment of a file to the rule beside or below it. `starts` has their offsets, and `rules` the file's rules. */
export function commentsIn(file: string, starts: ReadonlySet<number>, rules: readonly RuleLine[]): Comment[] {
  const places = placesOf(rules);
  const comments: Comment[] = [];
  let passed = 0;
  for (const { 0: line, index } of file.matchAll(/[^\r\n]+/g)) {
    const start = [...line.matchAll(/#/g)].find((sign) => starts.has(index + sign.index))?.index;
    const isBeside = line.slice(0, start).trim() !== "";
    if (start !== undefined) comments.push({ text: line.slice(start + 1).trimEnd(), ...places[passed], isBeside });
    if (isBeside) passed++;
  }
  return comments;
}

/** A comment whose line is gone stands above its rule or, if that is gone too, at the end. */
export function withComments(lines: readonly RuleLine[], comments: readonly Comment[]): string[] {
  const byRule = groupBy(lines, ({ rule }) => rule);
  const ownLine = ({ rule = "", line = 0 }: Comment) => byRule.get(rule)?.[line];
  const byLine = groupBy(comments, (comment) => ownLine(comment) ?? byRule.get(comment.rule ?? "")?.[0]);
  const printed = ({ text }: Comment): string => `#${printable(text.replaceAll("\t", " "))}`;
  const commented = lines.flatMap((line) => {
    const own = byLine.get(line) ?? [];
    const beside = own.find((comment) => comment.isBeside && ownLine(comment));
    const indent = /^ {0,2}/.exec(line.text)![0];
    return [
      ...own.filter((comment) => comment !== beside).map((comment) => indent + printed(comment)),
      beside ? `${line.text}  ${printed(beside)}` : line.text,
    ];
  });
  return [...commented, ...(byLine.get(undefined) ?? []).map(printed)];
}

/** For a field that is given another name. */
export function withCommentsMoved(grammar: Grammar, from: string, to: string): Grammar {
  const comments = grammar.comments?.map((one) =>
    one.rule === fieldRule(from) ? { ...one, rule: fieldRule(to) } : one,
  );
  return comments ? { ...grammar, comments } : grammar;
}

function placesOf(lines: readonly RuleLine[]): Pick<Comment, "rule" | "line">[] {
  const counts = new Map<string, number>();
  return lines
    .filter(({ text }) => text !== "")
    .map(({ rule }) => {
      const line = counts.get(rule) ?? 0;
      counts.set(rule, line + 1);
      return { rule, line };
    });
}
