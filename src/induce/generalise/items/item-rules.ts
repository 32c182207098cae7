import { sortBy, sum } from "../../../collections.js";
import { stepTo } from "../landmarks.js";
import { type Features, scaled } from "../model.js";
import type { Condition } from "./conditions.js";
import { type ItemRule, type ItemSet, ruleOf } from "./item-sets.js";
import type { Recipe } from "./recipes.js";

/** One of the rules that give the same items here. They differ in how they fare on the site's other pages. */
export interface ItemRuleCandidate {
  readonly rule: ItemRule;
  /** What the rule is made of. */
  readonly features: Features;
  /** What each of its conditions does on the pages at hand. */
  readonly effects: Features;
}

const MAX_RULES_PER_SET = 160;
const MAX_ALIKE_CONDITIONS = 8;

export function rulesOf(set: ItemSet): ItemRuleCandidate[] {
  if (!set.seed) return [{ rule: ruleOf(undefined, []), features: {}, effects: {} }];
  const variants = set.recipes
    .all()
    .flatMap((recipe) => variantsOf(recipe).map((conditions) => ({ recipe, conditions })));
  return sortBy(variants, ({ conditions }) => sum(conditions, ({ cost }) => cost))
    .slice(0, MAX_RULES_PER_SET)
    .map(({ recipe, conditions }) => ({
      rule: ruleOf(set.seed, conditions),
      features: featuresOf(set, conditions),
      effects: effectsOf(set, recipe, conditions),
    }));
}

function variantsOf(recipe: Recipe): Condition[][] {
  return recipe.reduce<Condition[][]>(
    (variants, { conditions }) =>
      sortBy(
        variants.flatMap((chosen) =>
          conditions.slice(0, MAX_ALIKE_CONDITIONS).map((condition) => [...chosen, condition]),
        ),
        (chosen) => sum(chosen, ({ cost }) => cost),
      ).slice(0, MAX_RULES_PER_SET / 4),
    [[]],
  );
}

function featuresOf({ seed }: ItemSet, conditions: readonly Condition[]): Features {
  return Object.assign(
    { run: seed!.run, slack: seed!.slack / 4 },
    ...conditions.map(({ features }) => features),
  ) as Features;
}

function effectsOf({ items, example }: ItemSet, recipe: Recipe, conditions: readonly Condition[]): Features {
  const all = recipe.reduce((members, alike) => members & alike.members, -1n);
  const features: Record<string, number | boolean> = {
    conditions: sum(conditions, ({ cost }) => cost > 0) / 3,
    commonName: scaled(example.page.named(example.page.nameOf(example.start)).length / items.length - 1),
    listElement: /^(?:tr|li|article|dt)$/.test(example.page.nameOf(example.start)),
    row: example.page.nameOf(example.start) === "tr",
    few: items.length <= 4,
  };
  for (const [index, role] of ["own", "context", "has", "not"].entries()) {
    if (conditions[index]!.cost === 0) continue;
    const rest = recipe.reduce((members, alike, other) => (other === index ? members : members & alike.members), -1n);
    features[`${role}.needed`] = rest !== all && (index > 0 || recipe.slice(1).some(({ members }) => members !== all));
    features[`${role}.enough`] = recipe[index]!.members === all;
    features[`${role}.precision`] = items.length / recipe[index]!.count;
  }
  const [own, context, content] = conditions.map(({ features: some }) => some) as [Features, Features, Features];
  const isNamed = !own["own.bare"] && !own["own.look"];
  const isPlaced = Boolean(context["context.any"] && !context["context.bare"]);
  features["unnamed"] = !isNamed && !isPlaced;
  const isAnyLink = Boolean(content["has.present"] && content["has.content"]);
  const isByTags = ["bare", "column", "lastCell"].some((name) => content[`has.${name}`]) || isAnyLink;
  features["allBare"] = !isNamed && !isPlaced && !own["own.look"] && (!content["has.any"] || isByTags);
  features["ownLookValue"] = Boolean(own["own.look"] && !own["own.present"]);
  features["unnamedListItem"] =
    !isNamed && !isPlaced && !content["has.any"] && example.page.nameOf(example.start) === "li";
  features["unnamedButHas"] = !isNamed && !isPlaced && content["has.any"] === true;
  features["namedAndHas"] = isNamed && content["has.any"] === true;
  features["namedAndPlaced"] = isNamed && context["context.any"] === true;
  features["unnamedButHasLate"] = !isNamed && !isPlaced && Number(content["has.lateField"] ?? 0);
  const container = conditions[1]!.context?.path[0];
  if (container)
    features["context.unique"] = example.page.matching(stepTo({ test: container.landmark }, "inside")).length === 1;
  const [inner] = conditions[2]!.filters ?? [];
  if (inner?.kind === "has") {
    const isTelling = !/^(?:a|b|div|font|i|img|p|span|strong|td)$/.test(inner.path.at(-1)!.landmark.name);
    features["unnamedButHasTellingTag"] = !isNamed && !isPlaced && isTelling;
    features["has.onlyInItems"] = Math.min(
      1,
      items.length / Math.max(1, example.page.matching(inner.path.at(-1)!).length),
    );
  }
  return features;
}
