import type { Axis } from "../../../templates/rules.js";
import type { Filter, Step } from "../../grammar/grammar.js";
import type { AttributeTest, TagTest } from "../../html/tag-test.js";
import { remember, sortBy } from "../../collections.js";
import type { SamplePage } from "../sample-page.js";
import type { Features } from "./model.js";
import { nameFeatures, stemOf } from "./vocabulary.js";

/** A test that an element passes. */
export interface Landmark {
  readonly test: TagTest;
  readonly features: Features;
  /** The class, id or attribute that it looks at; empty for a bare tag name. */
  readonly wording: string;
  /** Decides only which candidates are tried when there are too many; the model ranks them. */
  readonly cost: number;
}

/** Bounds the search on pages that give an element dozens of classes and attributes. */
const MAX_LANDMARKS = 9;
const MAX_VALUE_LENGTH = 40;

const meaningAttribute =
  /^(?:itemprop|itemtype|itemscope|role|rel|property|headers|name|type|scope|data-(?:test|qa|cy|auto|component|stat|label|title|type|field).*)$/;
const lookAttribute =
  /^(?:align|valign|bgcolor|color|face|size|width|height|border|cellpadding|cellspacing|colspan|rowspan|nowrap|style)$/;
const contentAttribute = /^(?:href|src|srcset|alt|title|content|datetime|value|aria-label|on.*)$/;

const known = new WeakMap<SamplePage, Map<number, readonly Landmark[]>>();

/** The tests that could single an element out: its bare name first, then the likeliest. */
export function landmarksOf(page: SamplePage, element: number): readonly Landmark[] {
  return remember(
    remember(known, page, () => new Map()),
    element,
    () => {
      const name = page.nameOf(element);
      const others = [...classTests(page.classes(element)), ...attributeTests(page.attributes(element))].map(
        ([test, features]): Landmark => ({
          test: { name, attributes: [test] },
          features,
          wording: "value" in test ? test.value : test.attribute,
          cost: costOf(features),
        }),
      );
      return [bare(name), ...sortBy(others, ({ cost }) => cost).slice(0, MAX_LANDMARKS - 1)];
    },
  );
}

export function bare(name: string): Landmark {
  return { test: { name, attributes: [] }, features: { bare: true }, wording: "", cost: 0 };
}

export function stepTo({ test }: Pick<Landmark, "test">, axis: Axis, ...filters: Filter[]): Step {
  return { axis, landmark: test, filters };
}

function costOf(features: Features): number {
  const doubtful = ["hashed", "longNumber", "state", "layout", "look", "present", "otherAttribute"];
  return 1 + doubtful.filter((name) => features[name]).length + Number(features["later"] ?? 0) / 2;
}

type Described = [AttributeTest, Features];

function classTests(classes: readonly string[]): Described[] {
  return classes.flatMap((value, index): Described[] => {
    const place = { later: Math.min(index, 4) / 4, onlyClass: classes.length === 1 };
    const stem = stemOf(value);
    const whole: Described = [
      { attribute: "class", match: "word", value },
      { class: true, ...place, ...nameFeatures(value), hasStem: stem !== undefined },
    ];
    return stem
      ? [
          whole,
          [
            { attribute: "class", match: "stem", value: stem },
            { stem: true, ...place, ...nameFeatures(stem) },
          ],
        ]
      : [whole];
  });
}

function attributeTests(attributes: ReadonlyMap<string, string>): Described[] {
  const tests: Described[] = [];
  for (const [attribute, value] of attributes) {
    if (attribute === "class" || !/^[a-z][a-z\d_-]*$/.test(attribute)) continue;
    const kind = {
      id: attribute === "id",
      meaning: meaningAttribute.test(attribute),
      look: lookAttribute.test(attribute),
      content: contentAttribute.test(attribute),
    };
    const features = { ...kind, otherAttribute: !Object.values(kind).includes(true) };
    const icon = attribute === "src" && /(?<=^|\/)[a-z_-]{2,20}\.(?:gif|png|svg)$/i.exec(value)?.[0];
    if (icon) tests.push([{ attribute, match: "contains", value: icon }, { icon: true }]);
    if (attribute === "href") tests.push(...linkTests(value));
    else if (value !== "" && value.length <= MAX_VALUE_LENGTH && attribute !== "src") {
      tests.push([
        { attribute, match: "equals", value },
        { ...features, ...(kind.look ? {} : nameFeatures(value)), oneWord: kind.content && /^\p{L}+$/u.test(value) },
      ]);
    }
    const stem = kind.id && stemOf(value);
    if (stem)
      tests.push([
        { attribute, match: "prefix", value: stem },
        { idStem: true, ...nameFeatures(stem) },
      ]);
    tests.push([
      { attribute, match: "present" },
      { ...features, present: true },
    ]);
  }
  return tests;
}

/** Links of one kind tend to share their first folder, their last word, a parameter or their file type. */
function linkTests(link: string): Described[] {
  const local = link.replace(/^(?:https?:)?\/\/[^/]+/, "");
  const start = /^[./]*[a-z_-]+(?:\.[a-z]+)?[/?]/i.exec(local)?.[0];
  const fileType = /\.[a-z][a-z\d]{1,3}(?=$|[?#])/i.exec(local)?.[0];
  const parameter = /\?[a-z_]+=/i.exec(link)?.[0];
  const ending = /(?<=(?<!\/)\/[^/]+)[/#][a-z_]{3,20}(?=\/?$)/.exec(link)?.[0];
  const scheme = /^(?:mailto|tel|magnet):/.exec(link)?.[0];
  const tests: Described[] = [];
  if (scheme) tests.push([{ attribute: "href", match: "prefix", value: scheme }, { meaning: true }]);
  if (ending) tests.push([{ attribute: "href", match: "contains", value: ending }, { linkEnding: true }]);
  // Another page may write the same links with the host before them, or without it.
  if (start)
    tests.push([
      { attribute: "href", match: /^\/\w/.test(start) ? "contains" : "prefix", value: start },
      { linkStart: true },
    ]);
  if (fileType) tests.push([{ attribute: "href", match: "contains", value: fileType }, { linkFileType: true }]);
  if (parameter) tests.push([{ attribute: "href", match: "contains", value: parameter }, { linkParameter: true }]);
  return tests;
}
