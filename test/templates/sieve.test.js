import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Sieve } from "../../dist/templates/sieve.js";
import { seeded } from "../support/helpers.js";

// "a", "!" and "š" share a slot.
const text = (maxLength) => fc.string({ unit: fc.constantFrom("a", "b", "!", "š"), maxLength, size: "max" });

test("never rules out a text that is there", () => {
  const property = fc.property(text(40), fc.oneof(text(5), text(600)), text(3), (before, wanted, after) => {
    const html = before + wanted + after;
    assert.ok(new Sieve(wanted).mayBeIn(html, 0, before.length + wanted.length));
    assert.ok(new Sieve(wanted).mayBeIn(html, before.length, html.length));
  });
  fc.assert(property, seeded(1000));
});

test("rules out a text that is missing, or lies outside the stretch", () => {
  const sieve = new Sieve("price");
  assert.not.ok(sieve.mayBeIn('<p class="title">', 0, 17));
  assert.not.ok(sieve.mayBeIn("price", 0, 4));
  assert.not.ok(sieve.mayBeIn("price ", 1, 6));
});

test.run();
