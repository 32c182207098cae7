import type { ScorerName } from "../../src/induce/generalise/model.js";

// With a few hundred sites a fit can learn, by chance, that being like the example is bad. So features
// whose direction is beyond doubt may only have a weight of that sign. Their size is still fitted.
const signs: Partial<Record<ScorerName, { good: RegExp; bad: RegExp }>> = {
  itemSet: {
    good: /^(?:heldShare|holdsAll|markup$|presence$|least|place|\w*[cC]overage|same(?:Kind$|Parent)|exact|oncePer|worstShape|distinct|textShare|excludes|itemWord|listElement|outsideIsHeading|outsideGroups)/,
    bad: /^(?:any|odd|hollow|unlike|lacks|\w*[cC]rowded|\w*Gap|\w*Left|best(?:Rival|Sibling)|rivalLead|strongRivals|siblings|twin(?:Amid|Sibling|Rival)|(?:wholePage\.)?finer|needs|cost|obscured|adverts|inAside|foreignKind|elsewhere|repeatedFields|unevenly|moreItems|obscurity|partsOf|outsideAsCommon|outsideStray|short\.|kinLeft|titled|\w*[cC]utShort)/,
  },
  value: {
    good: /^(?:same(?!Value)|(?:nothing\.)?votes|(?:nothing\.)?paired$|trail|kind|place|mix|length|sharedTokens)/,
    bad: /^(?:breaks\.(?!sameValue)|oddShape|regret|splitsToken|unbalanced|moreLines|otherField|otherValue|(?:un)?struck|shortened|longer|deadLink|emphasis|dropsWords|addsPart|truncated|padded|unpaired|pairedElsewhere|holdsOtherPair|otherIsPaired|otherTrailBeside|lost|gained|stockPhrase|otherRest|otherSignpost|otherOwnClass|strangers)/,
  },

  path: {
    good: /[hH]int$|\.(?:class|stem|meaning|idStem|heading|h1|unique|under|colon|namesField)$|^(?:uniqueEverywhere|link|spotHint|recurs)/,
    bad: /\.(?:present|otherAttribute|content|look|layout|state|numbered|longNumber|modifier|later|link(?:Start|FileType|Parameter)|common|surplus|hasStem|spellsValue|manyWords|length|nth|nthLast|position|distance|inLink)$|^(?:ambiguous|matches|cost|steps|siblings?|pick|passes|skips|childless|wider|otherParts|partOfCopy|unseenCopy|altCopy|holdsOther|textFor|outOfOrder|needless|otherTexts)/,
  },
  cut: { good: /^whole|hint$|year$|colon$|spaced$/, bad: /inValue|repeats|tokens|[wW]ords?$|weakSign|any$/ },
  itemRule: {
    good: /\.(?:class|stem|idStem|meaning|itemWord|advert|header|firstField)$/,
    bad: /\.(?:any|otherAttribute|content|look|layout|state|numbered|longNumber|modifier|later|link[A-Z]\w+|manyWords|length|nth|distance|steps|lateField|twoClasses|ownCaption|shape|hasStem)$/,
  },
  support: { good: /Chance|readings/, bad: /Deficit/ },
  outcome: { good: /^(?:same|all\.|least|full|fill)/, bad: /^(?:any\.|outlier|most|onlyExample|listRepeats)/ },
};

/** 1 if the feature's weight may not be negative, -1 if it may not be positive, else 0. */
export function signOf(scorer: ScorerName, feature: string): number {
  return signs[scorer]?.good.test(feature) ? 1 : signs[scorer]?.bad.test(feature) ? -1 : 0;
}
