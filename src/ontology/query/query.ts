import fontoxpath from "fontoxpath";
import { Document, type Element, type Node } from "slimdom";
import { PagegramError } from "../../errors.js";
import type { Scalar } from "../model/model.js";
import { badQuery, badSyntax } from "./query-fault.js";
import { compareNumbers, countFirst, keepPlaces, orderByPosition, seeThroughRowGroups } from "./rewrite.js";
import { inOrder, textOf } from "./tree.js";
import { axisOf, bodyOf, childNamed, descendants, parseXPath } from "./xpath-syntax.js";
import { xqlToXPath } from "./xql.js";

export type QueryLanguage = "xpath" | "xql";

export interface Match {
  /** A node's text as a reader sees it, or what the query worked out. */
  readonly value: Scalar;
  /** The node that was selected, or that the value was worked out from. */
  readonly node?: Node | undefined;
  readonly computed?: true;
}

/** With these a query could recurse, or run text as a query. */
const FORBIDDEN = new Map([
  ["inlineFunctionExpr", "defines a function"],
  ["rangeSequenceExpr", "makes a range with `to`"],
  ["evaluate", "calls evaluate()"],
  ["function-lookup", "calls function-lookup()"],
]);
/** A query is a line or two. */
const MAX_LENGTH = 10_000;

/** `trace()` would write to standard output. */
const OPTIONS = { logger: { trace() {} } };

/** fontoxpath can keep what it compiles, at tens of kB a query, but never lets go. So only busy queries are kept. */
const kept = new Map<string, Query>();
const RUNS_BEFORE_KEPT = 10;
const MAX_KEPT = 500;

/** An XPath or XQL query, checked and ready to run. */
export class Query {
  readonly text: string;
  readonly language: QueryLanguage;
  /** Whether it gives the same from any node, as all its paths start at the root. */
  readonly isAbsolute: boolean;
  /** The names of the elements that it mentions. */
  readonly names: readonly string[];
  readonly #module: Element;
  readonly #givesPairs: boolean;
  #runs = 0;

  /** With no language it is XPath, unless it makes sense only as XQL. */
  static compile(text: string, language?: QueryLanguage): Query {
    if (text.length > MAX_LENGTH) throw badQuery(text, `has more than ${MAX_LENGTH} characters. Shorten it.`);
    if (language) return Query.#shared(text, language);
    const unquoted = text.replace(/"[^"]*"|'[^']*'/g, "");
    const isXql =
      /\$[a-z]+\$|\[\s*(?:0|-\d+|\d+\s*,[-\d\s,]+)\s*\]|\b(?:textNode|index|end|value|nodeName|count)\(\s*\)/;
    return Query.#shared(text, isXql.test(unquoted) ? "xql" : "xpath");
  }

  static #shared(text: string, language: QueryLanguage): Query {
    return kept.get(keyOf(text, language)) ?? new Query(text, language);
  }

  private constructor(text: string, language: QueryLanguage) {
    this.text = text;
    this.language = language;
    const module = this.#guarded(() => parseXPath(language === "xql" ? xqlToXPath(text) : text));
    const parts = descendants(module);
    for (const { localName, textContent } of parts) {
      const forbidden = FORBIDDEN.get(/^(?:functionName|EQName)$/.test(localName) ? textContent! : localName);
      if (forbidden) throw badQuery(text, `${forbidden}, which a query may not. Select what the page holds.`);
    }
    const steps = parts.filter(({ localName }) => localName === "stepExpr");
    this.names = steps.flatMap(
      (step) => (axisOf(step) !== "attribute" && childNamed(step, "nameTest")?.textContent) || [],
    );
    this.isAbsolute = parts.some(({ localName }) => localName === "rootExpr") && !usesContext(bodyOf(module));
    this.#givesPairs = keepPlaces(module);
    compareNumbers(module);
    countFirst(module);
    seeThroughRowGroups(module);
    orderByPosition(module);
    this.#module = module;
    // An unknown function shows only when the query is run.
    try {
      this.run(new Document());
    } catch (error) {
      if (/XPST/.test((error as Error).message)) throw error;
    }
  }

  run(context: Node): Match[] {
    const key = keyOf(this.text, this.language);
    if (++this.#runs > RUNS_BEFORE_KEPT && kept.size < MAX_KEPT && !kept.has(key)) kept.set(key, this);
    const known = kept.get(key);
    const [module, options] = [(known ?? this).#module, { ...OPTIONS, disableCache: !known }];
    const items = this.#guarded(() =>
      fontoxpath.evaluateXPath(module, context, null, null, fontoxpath.evaluateXPath.ALL_RESULTS_TYPE, options),
    ) as unknown[];
    if (!this.#givesPairs) return items.map((item) => this.#match(item));
    const pairs = items as [place: unknown, item: unknown][];
    if (!pairs.every(([, item]) => isNode(item))) return pairs.map(([place, item]) => this.#match(item, place));
    return inOrder(pairs.map(([, node]) => node as Node)).map((node) => this.#match(node));
  }

  /** Whether it selects a node, or works out a value that counts as true. */
  holds(context: Node): boolean {
    return this.run(context).some(({ computed, value }) => !computed || Boolean(value));
  }

  #match(item: unknown, place?: unknown): Match {
    if (isNode(item)) return new NodeMatch(item);
    const value = item instanceof Date ? item.toISOString() : item;
    if (typeof value === "object") throw badQuery(this.text, "gives a map or an array. Select nodes or plain values.");
    return { value: value as Scalar, node: isNode(place) ? place : undefined, computed: true };
  }

  #guarded<T>(call: () => T): T {
    try {
      return call();
    } catch (error) {
      if (error instanceof PagegramError) throw error;
      const { message, position } = error as Error & { position?: { start: { offset: number } } };
      const cause = /\b[A-Z]{4}\d{4}\b.*/.exec(message)?.[0] ?? message.split("\n")[0];
      if (!position) throw badQuery(this.text, `fails: ${cause}`);
      throw badSyntax(
        this.text,
        `is not XPath, from character ${position.start.offset + 1} on. Check its brackets and quotes.`,
      );
    }
  }
}

/** The text of a row or a table is seldom wanted, and costs as much as all that is inside it. */
class NodeMatch implements Match {
  readonly node: Node;

  constructor(node: Node) {
    this.node = node;
  }

  get value(): string {
    return textOf(this.node);
  }
}

function keyOf(text: string, language: QueryLanguage): string {
  return `${language} ${text}`;
}

function isNode(item: unknown): item is Node {
  return typeof item === "object" && item !== null && "nodeType" in item;
}

function usesContext(part: Element): boolean {
  const { localName, children } = part;
  if (localName === "contextItemExpr" || localName === "xpathAxis") return true;
  if (localName === "predicates") return false;
  if (localName === "functionCallExpr" && childNamed(part, "arguments")!.children.length === 0) return true;
  // Later steps have a context of their own.
  return (localName === "pathExpr" || localName === "simpleMapExpr" ? children.slice(0, 1) : children).some(
    usesContext,
  );
}
