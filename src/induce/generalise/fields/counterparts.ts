import { mean, remember } from "../../../collections.js";
import type { Item } from "../../sample-page.js";
import { type Aligner, type Trail, trailLikeness } from "../alignment.js";
import type { Likeness } from "../likeness.js";
import { hints } from "../vocabulary.js";
import { type Core, coreOf } from "./cores.js";
import type { Find } from "./finds.js";
import { Signposts, signpostSigns } from "./signposts.js";

// Whether a value is the counterpart of the example's. That depends on where the value itself stands,
// and not on the element around it that some reading took it from.

export const counterpartSigns = [
  "paired",
  "unpaired",
  "pairedElsewhere",
  "holdsOtherPair",
  "otherIsPaired",
  "sameTrail",
  "trail",
  "otherTrailBeside",
  "otherTrailInstead",
  "lostClass",
  "lostHint",
  "lostLink",
  "lostTag",
  "gainedClass",
  "inParts",
  ...signpostSigns,
] as const;

export type Counterpart = Record<(typeof counterpartSigns)[number], number>;

interface Described extends Core {
  readonly marks: readonly ReadonlySet<string>[];
  readonly trails: readonly Trail[];
  readonly isHinted: boolean;
}

export class Counterparts {
  readonly #likeness: Likeness;
  readonly #aligner: Aligner;
  readonly #field: string;
  readonly #signposts: Signposts;
  readonly #trailsByItem: ReadonlySet<Trail>[];
  readonly #cores = new Map<Find, Described>();

  constructor(likeness: Likeness, sample: readonly Item[], field: string) {
    this.#likeness = likeness;
    this.#aligner = likeness.aligner;
    this.#field = field;
    this.#signposts = new Signposts(sample);
    this.#trailsByItem = sample.map((item) => new Set(this.#aligner.trailsOf(item)));
  }

  compare(find: Find, model: Find): Counterpart {
    const [a, b] = [this.#coreOf(find), this.#coreOf(model)];
    const [trail, modelTrail] = [a.trails[0], b.trails[0]];
    const isInItems = trail !== undefined && modelTrail !== undefined;
    const { both, onlyItem, onlyModel } = this.#aligner.pairing(model.item, b.stretch, find.item, a.stretch);
    const differs = isInItems && !a.trails.some((one) => b.trails.includes(one));
    // Two trails that one item has both of lead to two things, and two that none has may be two forms of one.
    const beside = differs
      ? mean(
          this.#trailsByItem.filter((trails) => trails.has(modelTrail)),
          (trails) => trails.has(trail),
        )
      : 0;
    const has = ({ marks }: Described, others: ReadonlySet<string> | undefined): boolean =>
      !others?.size || marks.some((own) => [...others].some((mark) => own.has(mark)));
    const isIn = ({ lineage }: Core, { item }: Find, name: string): boolean =>
      lineage.some((element) => item.page.nameOf(element) === name);
    return {
      paired: Math.min(1, both),
      unpaired: Number(isInItems && both < 0.1),
      pairedElsewhere: Math.min(1, onlyItem) * Math.max(0, 1 - both),
      holdsOtherPair: Math.min(1, onlyItem) * Math.min(1, both),
      otherIsPaired: Math.min(1, onlyModel),
      sameTrail: Number(isInItems && !differs),
      trail: isInItems ? trailLikeness(trail, modelTrail) : 0,
      otherTrailBeside: Math.sqrt(beside),
      otherTrailInstead: Number(differs && beside === 0),
      lostClass: Number(!has(a, b.marks[0])),
      lostHint: Number(b.isHinted && !a.isHinted),
      lostLink: Number(isIn(b, model, "a") && !isIn(a, find, "a")),
      lostTag: Number(b.lineage.length > 0 && !isIn(a, find, model.item.page.nameOf(b.lineage[0]!))),
      gainedClass: Number(!has(b, a.marks[0])),
      inParts: Number(new Set(a.trails).size > new Set(b.trails).size),
      ...this.#signposts.compare(find, a, model, b),
    };
  }

  /** The chance that nothing in an item pairs with the example's value. */
  absence(item: Item, model: Find): number {
    const { stretch, trails } = this.#coreOf(model);
    return trails.length === 0
      ? 0
      : Math.max(0, 1 - this.#aligner.pairing(model.item, stretch, item, [0, Infinity]).both);
  }

  #coreOf(find: Find): Described {
    return remember(this.#cores, find, () => {
      const { item } = find;
      const { page } = item;
      const { stretch, lineage } = coreOf(find);
      const wordsOf = (element: number): string =>
        `${page.classes(element).join()} ${page.attributes(element).get("itemprop") ?? ""}`;
      return {
        stretch,
        lineage,
        marks: lineage.map((element) => this.#likeness.kindOf(page, element).marks),
        trails: this.#aligner.trailsOf(item, stretch),
        isHinted: lineage.some((element) => hints(wordsOf(element), this.#field) > 0),
      };
    });
  }
}
