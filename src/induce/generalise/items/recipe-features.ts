import type { Features } from "../model.js";
import type { Recipes } from "./recipes.js";

/** What the plainest rule for a set has to say. A set that needs an odd rule is seldom the one that was meant. */
export function recipeFeatures(recipes: Recipes): Features {
  const [own, context, content, exclusion] = recipes.cheapest.map(({ conditions }) => conditions[0]!);
  return {
    cost: recipes.cost / 5,
    needsOwn: own!.cost > 0,
    needsFleetingOwn: own!.cost >= 2,
    needsContext: context!.cost > 0,
    needsContent: content!.cost > 0,
    needsExclusion: exclusion!.cost > 0,
    excludesAdvert: exclusion!.features["not.advert"] ?? false,
    excludesHeader: exclusion!.features["not.header"] ?? false,
    needsFirstField: content!.features["has.firstField"] ?? false,
    needsOneKind: own!.features["own.look"] ?? content!.features["has.look"] ?? false,
    needsLinkKind: ["linkStart", "linkFileType", "linkParameter"].some((name) => content!.features[`has.${name}`]),
    needsLink: content!.features["has.link"] ?? false,
    needsTopSkip: context!.topSkip !== undefined,
    needsOwnExclusion: Boolean(exclusion!.features["not.own"] && !exclusion!.features["not.advert"]),
    needsShape: content!.features["has.shape"] ?? false,
    needsLateField: content!.features["has.lateField"] ?? 0,
    needsBareContent: content!.features["has.bare"] ?? false,
    needsImage:
      content!.filters?.some((filter) => "path" in filter && filter.path.at(-1)!.landmark.name === "img") ?? false,
    needsState: Boolean(own!.features["own.state"] || own!.features["own.layout"] || content!.features["has.state"]),
    needsLaterClass: Boolean(own!.features["own.later"]),
    namedContext: Boolean(context!.features["context.id"] || context!.features["context.class"]),
    byColumn: Boolean(content!.features["has.column"] || content!.features["has.lastCell"]),
    needsPosition: context!.features["context.nth"] ?? false,
    needsCaption: Boolean(context!.features["context.follows"] ?? context!.features["context.says"]),
  };
}
