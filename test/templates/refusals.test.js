import { test } from "uvu";
import * as assert from "uvu/assert";
import { load, parseGrammar, profiled } from "pagegram";
import { first, framed, rules, second, shop } from "../support/shop.js";

const written = parseGrammar(rules);
const codes = async (grammar, html) => (await load(grammar)).read(html).problems.map(({ code }) => code);
const bare = (body) => `<!doctype html><html><head><title>Yard</title></head><body>${body}</body></html>`;
const login = '<form><input name="user"><input type="password"><input type="submit" value="Sisään"></form>';
const puzzle = '<p>Vahvista, että olet ihminen.</p><div class="h-captcha"></div>';
const menu = '<a href="/osasto">Osasto</a>'.repeat(12);

for (const [what, html, isBlocked] of [
  ["a refusal in words", bare("<h1>Access denied</h1>"), true],
  ["a status for a headline", bare("<h1>Virhe <b>403</b></h1><p>Pääsy estetty.</p>"), true],
  ["a status for a title", "<title>429 Liikaa pyyntöjä</title>", true],
  ["a puzzle", bare(puzzle), true],
  ["a login form", bare(login), true],
  ["an empty list", shop([]), false],
  ["an empty page", "", false],
  ["no results, in another language", bare("<h1>Ei tuloksia</h1>"), false],
  ["no results, beside a login form", bare(`${login}<p>No results were found.</p>`), false],
  ["a login form and a puzzle among the site's menus", bare(`${menu}${login}${puzzle}<p>Ei tuloksia</p>`), false],
  ["a search for a status", bare('<h1>Haku: 403</h1><input name="q" value="403">'), false],
  ["a search for a refusal", bare('<h1>Haku: forbidden</h1><input type="search" value="forbidden">'), false],
  ["a number that holds a status", bare("<h1>Osa 14030</h1>"), false],
  ["an invisible check", bare('<p>Ei tuloksia</p><div class="grecaptcha-badge"></div>'), false],
  ["items and a puzzle", shop(second, undefined, puzzle), false],
]) {
  test(`with no baseline, ${what} is ${isBlocked ? "a" : "no"} block page`, async () => {
    assert.equal(await codes(written, html), isBlocked ? ["page-blocked"] : []);
  });
}

test("with a baseline, a refusal in the site's frame is seen in any language", async () => {
  const grammar = await profiled(written, [shop(first)]);
  assert.equal(await codes(grammar, framed(puzzle)), ["page-blocked"]);
  assert.equal(await codes(grammar, framed("<h1>Virhe 503</h1>")), ["page-blocked"]);
  assert.equal(await codes(grammar, framed("<h1>Ei tuloksia</h1>")), []);
});

const sidebar = Array.from({ length: 200 }, (_, at) => `<p class="${"x".repeat(at + 1)}">Pitkä kuvaus</p>`).join("");

for (const [length, rest] of Object.entries({ short: "", long: sidebar })) {
  test(`a puzzle that a ${length} learned page had too is no refusal, and hides no other`, async () => {
    const grammar = await profiled(written, [shop(first, undefined, rest + puzzle)]);
    const usual = rest.slice(0, rest.indexOf("<p", rest.length / 3));
    assert.equal(await codes(grammar, shop([], undefined, usual + puzzle)), []);
    assert.equal(await codes(grammar, framed(`${usual}<p>Access denied</p>`)), ["page-blocked"]);
    assert.equal(await codes(grammar, framed(`${usual}<h1>Virhe 503</h1>`)), ["page-blocked"]);
  });
}

test("a puzzle that guards a newsletter or a footer's form is no refusal, though the baseline knows of none", async () => {
  const grammar = await profiled(written, [shop(first)]);
  for (const own of [`<form><input name="EMAIL">${puzzle}</form>`, `<footer>${puzzle}</footer>`]) {
    assert.equal(await codes(grammar, shop([], undefined, own)), []);
    assert.equal(await codes(grammar, framed(puzzle + own)), ["page-blocked"]);
  }
});

test.run();
