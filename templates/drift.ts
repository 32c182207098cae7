import { type Baseline, type Knowledge, MAX_MARKUP, type Sign } from "./baseline.js";
import { type Oddity, oddityOf } from "./field-drift.js";
import { saysNoResults } from "./no-results.js";
import { NONE, type Outline } from "./outline.js";
import type { Scope } from "./page.js";
import type { Problem, Result } from "./result-types.js";
import type { Values } from "./results.js";
import { MIN_LIST, isClosed, kindOfTag, shortHash, survey } from "./survey.js";

/** An oddity with less chance than this is drift by itself. */
const STRONG = 0.005;
/** One with less than this is drift where the markup has changed too. */
const WEAK = 0.2;
/** A field that this percentage of items had is not taken to be optional. */
const NEARLY_ALWAYS = 95;
/** A field that fewer had says nothing by its absence. */
const MOSTLY = 50;
/** Where the baseline cannot know all of the items' markup, this share of their tags may be new. */
const UNSEEN_MARKUP = 0.5;
/** A page is strange if it has less than this share of the frame's marks. */
const FAMILIAR = 0.35;
/** A frame with fewer marks is too plain to be recognised. */
const MIN_MARKS = 4;
/** In characters of text: a shell has little more than a title, advice on searching a few lines, a refusal a few paragraphs. */
const MAX_SHELL = 120;
const MAX_ADVICE = 600;
const MAX_REFUSAL = 1500;

const REPAIR = "Run pagegram repair on this page.";

const pageFaults = {
  "page-truncated": "The page breaks off before its end. Download it again.",
  "page-blocked": "The site sent a login, block or error page. Sign in, slow down or try later.",
  "page-needs-javascript": "The page is a shell that scripts fill. Save it from a browser, or fetch its data directly.",
  "page-redesigned": `The page's layout is not the one that the grammar was learned from. ${REPAIR}`,
};
type PageFault = keyof typeof pageFaults;

/** Holds a result against what the grammar knows. `items` are the scopes of its records. */
export function checked(
  result: Result<Values>,
  outline: Outline,
  items: readonly Scope[],
  known: Knowledge,
): Result<Values> {
  const { empty, baseline } = known;
  if (empty?.some((pattern) => saysNoResults(outline, items, pattern)))
    return { records: [], next: null, problems: [] };
  if (!baseline) return items.length > 0 || !empty ? result : failed(result, "page-redesigned");
  const { html, starts } = outline.stream;
  if (isTruncated(html, baseline)) {
    // An item that is still open may have half a value.
    const isCut = items.length > 0 && items.at(-1)!.end >= starts.length;
    return failed({ ...result, records: isCut ? result.records.slice(0, -1) : result.records }, "page-truncated");
  }
  const oddities = baseline.fields.flatMap((field) => oddityOf(result.records, field, baseline.items) ?? []);
  // On a page with one item no oddity is unlikely, so there it is their number that tells.
  const lost = oddities.filter(({ kind, field }) => kind === "lost" && field.filled >= NEARLY_ALWAYS);
  const telling = lost.length * 2 >= baseline.fields.length ? lost : [];
  const odd = oddities.filter((one) => (one.field.filled >= MOSTLY && one.chance < WEAK) || telling.includes(one));
  if (items.length > 0 && odd.length === 0) return result;

  const fault = faultOfPage(outline, items, baseline) ?? (items.length === 0 && empty ? "page-redesigned" : undefined);
  // A page with no results may well lack the place that the grammar skips to.
  const problems = result.problems.filter(({ code }) => code !== "top-skip-missing");
  if (items.length > 0 && (!fault || fault === "page-redesigned")) {
    const isSwapped = odd.filter(({ kind }) => kind === "shape").length > 1;
    const isRestyled = hasNewMarkup(outline, items, baseline);
    const isDrift = (oddity: Oddity): boolean =>
      fault !== undefined ||
      (oddity.kind === "shape" ? isSwapped : isRestyled) ||
      (oddity.chance < STRONG && (oddity.kind !== "lost" || lost.includes(oddity)));
    problems.push(...odd.filter(isDrift).map(fieldProblem));
  }
  return fault ? failed({ ...result, problems }, fault) : { ...result, problems };
}

function failed(result: Result<Values>, code: PageFault): Result<Values> {
  return { ...result, problems: [{ code, message: pageFaults[code] }, ...result.problems] };
}

/** A fragment, which never opened a document, need not close one. */
function isTruncated(html: string, { frame }: Baseline): boolean {
  if (!/\S/.test(html)) return true;
  return frame.signs.includes("closed") && !isClosed(html) && /<(?:!doctype|html|head|body)\b/i.test(html);
}

/** Why a page gives no records, or odd ones; nothing if it is the site's usual page. */
function faultOfPage(outline: Outline, items: readonly Scope[], baseline: Baseline): PageFault | undefined {
  const { frame: usual, size } = baseline;
  const frame = survey(outline, items, size);
  const isNew = (sign: Sign): boolean => frame.signs.includes(sign) && !usual.signs.includes(sign);
  const shared = usual.marks.filter((mark) => frame.marks.includes(mark)).length;
  const isStrange = usual.marks.length >= MIN_MARKS && shared < FAMILIAR * usual.marks.length;
  const isShort = frame.text < MAX_REFUSAL;
  const isWall = isNew("password") || isNew("refusal");
  if (items.length > 0) return isStrange ? (isWall && isShort ? "page-blocked" : "page-redesigned") : undefined;

  const hasList = frame.lookalikes >= MIN_LIST && (isStrange || frame.lookalikes > usual.lookalikes + 1);
  const hasContent = hasList || frame.text > usual.text + Math.max(MAX_ADVICE, MIN_LIST * size.text);
  if (isNew("nothing") && !(isStrange && hasContent)) return undefined;
  if (isWall && (isShort || !hasContent)) return "page-blocked";
  if (hasContent) return "page-redesigned";
  const isBare = frame.text < MAX_SHELL && /<script/i.test(outline.stream.html);
  if (isNew("loading") || (isBare && isStrange)) return "page-needs-javascript";
  if (isShort && isStrange && shared < 2) return "page-blocked";
  // Where one item was learned, the page is about that item, and is never without it.
  return isStrange || baseline.items === 1 ? "page-redesigned" : undefined;
}

/** Whether most items hold kinds of tag that no learned item had. */
function hasNewMarkup(outline: Outline, items: readonly Scope[], { markup, items: learned }: Baseline): boolean {
  const allowance = learned > 1 && markup.length < MAX_MARKUP ? 0 : UNSEEN_MARKUP;
  const changed = items.filter(({ start, end }) => {
    let balance = 0;
    for (let tag = start + 1; tag < end; tag++) {
      if (outline.parents[tag] === NONE) continue;
      balance += Number(!markup.includes(shortHash(kindOfTag(outline, tag)))) - allowance;
    }
    return balance > 0;
  });
  return changed.length > items.length / 2;
}

function fieldProblem({ field: { name, filled }, kind }: Oddity): Problem {
  const field = JSON.stringify(name);
  const findings = {
    lost: `No item has a ${field}, which ${filled}% had when the grammar was learned.`,
    shape: `Every ${field} is of another kind than when the grammar was learned.`,
    length: `Every ${field} is far longer or shorter than when the grammar was learned.`,
    constant: `Every ${field} is the same, though it used to tell the items apart.`,
  };
  return {
    code: kind === "lost" ? "field-lost" : "field-changed",
    message: `${findings[kind]} ${REPAIR}`,
    field: name,
  };
}
