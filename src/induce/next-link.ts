import { NONE } from "../../templates/outline.js";
import { PagegramError } from "../errors.js";
import { quote } from "../escape.js";
import type { Path, Reading } from "../grammar/grammar.js";
import { least, sortBy, uniqueBy } from "../collections.js";
import { type Landmark, bare, landmarksOf, stepTo } from "./generalise/landmarks.js";
import { patternOf, tokenise } from "./generalise/shapes.js";
import { findSpots, obscurity } from "./labels/spots.js";
import type { SamplePage } from "./sample-page.js";

// The link to the next page is not learned as a field is. The shortest path to it on the first page, such as
// "the first link in the pager", leads back on the second. So only paths that say what the link is are tried.

/** The ways to know the link, the surest first. */
const Sign = { named: 0, worded: 1, inNamed: 2, icon: 3, afterCurrent: 4, marked: 5 } as const;
const NEAR_ANCESTORS = 4;
const MAX_WORDING_LENGTH = 40;

const saysNext = ({ wording }: Landmark): boolean => /next|forward|older/i.test(wording);
const isLasting = ({ wording, features }: Landmark): boolean =>
  wording !== "" &&
  !["numbered", "present", "linkStart", "linkFileType", "linkParameter"].some((name) => features[name]);

/** The rule for the link to the next page, given its address or its text on one of the pages. */
export function learnNextLink(pages: readonly SamplePage[], typed: string): Reading {
  const where = pages.map(({ name }) => name).join(", ");
  const page = pages.find((one) => linksShowing(one, typed).length > 0);
  if (!page) {
    throw new PagegramError(
      "value-not-found",
      `${where}: no link has ${quote(typed)} as its text or address. Give --next the text or the href of the link to the next page.`,
    );
  }
  const [address, ...others] = addressesOf(page, linksShowing(page, typed));
  if (others.length > 0) {
    throw new PagegramError(
      "bad-example",
      `${page.name}: links that say ${quote(typed)} lead to ${quote(address)} and to ${quote(others[0])}. Give --next the address that you mean.`,
    );
  }
  // The link that says "2" may have a twin that says "Next".
  const links = [...page.named("a"), ...page.named("link")].filter((link) => addressesOf(page, [link])[0] === address);
  const leadsTo = (on: SamplePage, path: Path): string[] => addressesOf(on, on.select(path, on.whole));
  const found = sortBy(
    links.flatMap((link) => pathsTo(page, link)),
    ({ sign }) => sign,
  ).find(({ path }) => leadsTo(page, path)[0] === address && pages.every((one) => leadsTo(one, path).length <= 1));
  if (found) return { from: "item", path: found.path, take: "@href", cuts: [] };
  throw new PagegramError(
    "no-grammar-found",
    `${page.name}: nothing tells the link to ${quote(address)} from other links. Write a next rule in the grammar by hand.`,
  );
}

function linksShowing(page: SamplePage, typed: string): number[] {
  const found = (typed.trim() === "" ? [] : findSpots(page, typed)).flatMap((spot) => {
    const link = page.lineage(spot.holder).find((element) => /^(?:a|link)$/.test(page.nameOf(element)));
    const isAll = spot.attribute === undefined ? spot.whole : spot.whole && spot.attribute === "href";
    return link !== undefined && page.attributes(link).has("href")
      ? { link, rank: isAll ? 0 : 1 + obscurity(spot) }
      : [];
  });
  const best = least(found, ({ rank }) => rank);
  return found.filter(({ rank }) => rank === best).map(({ link }) => link);
}

function addressesOf(page: SamplePage, links: readonly number[]): string[] {
  return uniqueBy(links.map((link) => page.take(link, "@href", link)).filter(Boolean), (address) => address);
}

function pathsTo(page: SamplePage, link: number): { sign: number; path: Path }[] {
  const lasting = (element: number): Landmark[] => (element <= 0 ? [] : landmarksOf(page, element).filter(isLasting));
  const anyLink = bare(page.nameOf(link));
  const ancestors = page.lineage(link).slice(1, NEAR_ANCESTORS + 1);
  // An item may start with the same word as the link, so the pager around it is named if it has a name.
  const pager = ancestors.flatMap(lasting).filter(({ features }) => !features["state"] && !features["layout"]);
  const inPager = (path: Path): Path[] => [...pager.slice(0, 1).map((one) => [stepTo(one, "inside"), ...path]), path];
  const ways = (sign: number, paths: Path[]): { sign: number; path: Path }[] => paths.map((path) => ({ sign, path }));

  const text = page.text(link).replaceAll("\n", " ");
  const isWorded = /[^\d\s[\]()-]/.test(text) && text.length <= MAX_WORDING_LENGTH;
  const icons = page.select([stepTo(bare("img"), "inside")], page.scopeOf(link));
  const iconSigns = [page.outline.firstChild(link), ...icons].flatMap(lasting);
  // Among page numbers, the link is the one after the number of the page itself.
  const afterCurrent = [link, ...ancestors.slice(0, 1)].flatMap((element) => {
    const current = page.previousSiblings[element]!;
    if (current === NONE || !/^\d+$/.test(page.text(current))) return [];
    const rest = [stepTo(bare(page.nameOf(element)), "next"), ...(element === link ? [] : [stepTo(anyLink, "inside")])];
    const unlinked = stepTo(
      bare(page.nameOf(current)),
      "inside",
      { kind: "says", label: "{digits}" },
      { kind: "lacks", path: [stepTo(anyLink, "inside")] },
    );
    const marks = sortBy(lasting(current), ({ features }) => Number(!features["state"]));
    return [...marks.map((one) => stepTo(one, "inside")), unlinked].flatMap((step) => inPager([step, ...rest]));
  });
  return [
    ...ways(
      Sign.named,
      lasting(link)
        .filter(saysNext)
        .map((one) => [stepTo(one, "inside")]),
    ),
    ...ways(
      Sign.worded,
      isWorded ? inPager([stepTo(anyLink, "inside", { kind: "says", label: patternOf(tokenise(text)) })]) : [],
    ),
    ...ways(
      Sign.inNamed,
      ancestors
        .flatMap(lasting)
        .filter(saysNext)
        .map((one) => [stepTo(one, "inside"), stepTo(anyLink, "inside")]),
    ),
    ...ways(
      Sign.icon,
      sortBy(iconSigns, (one) => Number(!saysNext(one) && !/right/.test(one.wording))).flatMap((one) =>
        inPager([stepTo(anyLink, "inside", { kind: "has", path: [stepTo(one, "inside")] })]),
      ),
    ),
    ...ways(Sign.afterCurrent, afterCurrent),
    ...ways(
      Sign.marked,
      lasting(link).flatMap((one) => inPager([stepTo(one, "inside")])),
    ),
  ];
}
