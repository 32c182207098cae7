// A made-up shop, whose pages the drift tests change in many ways.
import { learn, parseGrammar, printGrammar } from "pagegram";

const tools = (rows) =>
  rows.map(([name, maker, price, added]) => ({
    name,
    url: `/tools/${name.toLowerCase().replaceAll(" ", "-")}`,
    maker,
    price,
    added,
  }));

export const first = tools([
  ["Fine tenon saw", "Ashby", "$24.50", "2024-03-01"],
  ["Bradawl with ash grip", "Corran", "$3.10", "2024-03-04"],
  ["Half-round rasp", "Ashby", "$11.00", "2024-04-11"],
  ["Low angle block plane", "Dunmore", "$64.00", "2024-05-19"],
  ["Brass marking gauge", "Elswick", "$18.75", "2024-06-02"],
  ["Beech joiners mallet", "Corran", "$15.20", "2024-06-23"],
  ["Cabinet scraper set", "Fenwick", "$9.95", "2024-07-30"],
]);

export const second = tools([
  ["Sliding bevel", "Elswick", "$13.40", "2024-08-05"],
  ["Round spokeshave", "Garside", "$31.00", "2024-08-17"],
  ["Mortise chisel pair", "Ashby", "$42.80", "2024-09-09"],
  ["Folding boxwood rule", "Holt", "$7.25", "2024-10-12"],
  ["Coping saw frame", "Dunmore", "$12.60", "2024-11-28"],
]);

export const card = ({ name, url, maker, price, added }) =>
  `<li class="tool"><h3><a href="${url}">${name}</a></h3><p>by <span class="maker">${maker}</span></p>` +
  `${price ? `<span class="price">${price}</span>` : ""} <span class="added">${added}</span></li>`;

export const framed = (content) => `<!doctype html><html><head><title>Timber Yard</title></head><body>
<header class="masthead"><a class="logo" href="/">Timber Yard</a><a class="basket" href="/basket">Your basket</a></header>
<main class="content"><h1 class="heading">Hand tools</h1>${content}</main>
<footer class="colophon"><p>Open every weekday</p></footer></body></html>`;

export const shop = (records, item = card, after = "") =>
  framed(`<ul class="tools">${records.map(item).join("\n")}</ul>${after}`);

/** The same tools on a site that was made anew. */
export const redesigned = (records) => `<!doctype html><html><head><title>The Yard</title></head><body><div id="app">
<nav><a href="/">Home</a><a href="/help">Help</a><a href="/account">Account</a></nav><section class="grid">
${records
  .map(
    ({ name, url, maker, price, added }) =>
      `<article class="tile"><div class="tile-cost">${price}</div><h2><a href="${url}">${name}</a></h2>` +
      `<div class="tile-meta"><time>${added}</time> by <em>${maker}</em></div><button>Buy now</button></article>`,
  )
  .join("\n")}</section></div></body></html>`;

export const rules = `pagegram 1
item <li .tool>
  name?   <h3>  text
  url?    <a>  @href
  maker?  <span .maker>  text
  price?  <span .price>  text
  added?  <span .added>  text
`;

/** The grammar that is learned from the first page, as it comes back from its file. */
export async function learnedShop(options) {
  const { grammar } = await learn(shop(first), { examples: first[1], ...options });
  return parseGrammar(printGrammar(grammar));
}
