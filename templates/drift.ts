import type { Knowledge } from "./baseline.js";
import { borneOut, suspects } from "./field-drift.js";
import { saysNoResults } from "./no-results.js";
import type { Oddity } from "./oddities.js";
import type { Outline } from "./outline.js";
import { type PageFault, faultOfPage, isBlockPage, isTruncated } from "./page-drift.js";
import type { Scope } from "./page.js";
import type { Problem, Result } from "./result-types.js";
import type { Values } from "./results.js";

const REPAIR = "Run pagegram repair on this page.";

const pageFaults: Record<PageFault, string> = {
  "page-truncated": "The page breaks off before its end. Download it again.",
  "page-blocked": "The site sent a login, block or error page. Sign in, slow down or try later.",
  "page-needs-javascript": "The page is a shell that scripts fill. Save it from a browser, or fetch its data directly.",
  "page-redesigned": `The page's layout is not the one that the grammar was learned from. ${REPAIR}`,
};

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
  if (!baseline) {
    if (items.length > 0) return result;
    return isBlockPage(outline) ? failed(result, "page-blocked") : empty ? failed(result, "page-redesigned") : result;
  }
  const { html, length } = outline.stream;
  if (isTruncated(html, baseline)) {
    // An item that is still open may have half a value.
    const isCut = items.length > 0 && items.at(-1)!.end >= length;
    return failed({ ...result, records: isCut ? result.records.slice(0, -1) : result.records }, "page-truncated");
  }
  const odd = suspects(result.records, baseline);
  if (items.length > 0 && odd.length === 0) return result;

  const fault = faultOfPage(outline, items, baseline);
  if (items.length === 0) {
    // A page with no results may well lack the place that the grammar skips to.
    const rest = { ...result, problems: result.problems.filter(({ code }) => code !== "top-skip-missing") };
    return fault || empty ? failed(rest, fault ?? "page-redesigned") : rest;
  }
  const drifted = fault === "page-blocked" ? [] : fault ? odd : borneOut(odd, outline, items, baseline);
  const reported = { ...result, problems: [...result.problems, ...drifted.map(fieldProblem)] };
  return fault ? failed(reported, fault) : reported;
}

function failed(result: Result<Values>, code: PageFault): Result<Values> {
  return { ...result, problems: [{ code, message: pageFaults[code] }, ...result.problems] };
}

function fieldProblem({ field: { name, filled }, kind }: Oddity): Problem {
  const field = JSON.stringify(name);
  const findings = {
    lost: `No item has a value for ${field}, which ${filled}% had when the grammar was learned.`,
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
