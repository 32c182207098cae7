// A made-up shop whose pages come in any size.
import type { Selectors } from "../scripts/corpus.js";

export interface ShopSize {
  /** Each takes about 450 characters. */
  readonly items: number;
  /** Parts of the page around the list, each of about 450 characters too. */
  readonly asides: number;
}

const words = "salt road tide table winter bee map river stone harbour island garden lantern".split(" ");

function phrase(seed: number, length: number): string {
  return Array.from(
    { length },
    (_, place) => words[Math.floor(seed / words.length ** place + place) % words.length],
  ).join(" ");
}

export function shopRecord(index: number): {
  title: string;
  url: string;
  authors: string[];
  year: string;
  price: string;
} {
  return {
    title: `The ${phrase(index, 4)}`,
    url: `/books/${index}`,
    authors: Array.from({ length: 1 + (index % 2) }, (_, place) => `A. ${phrase(index * 2 + place, 2)}`),
    year: String(1980 + (index % 45)),
    price: `£${5 + (index % 30)}.${10 + (index % 89)}`,
  };
}

function shopItem(index: number): string {
  const { title, url, authors, year, price } = shopRecord(index);
  const credits = authors.map((name) => `<a class="author" href="/by/${name.replace(/\W+/g, "-")}">${name}</a>`);
  return `<li class="book" id="sku-${index}">
  <a class="cover" href="${url}"><img src="/covers/${index}.jpg" alt=""></a>
  <h2 class="title"><a href="${url}">${title}</a></h2>
  <p class="credits">by ${credits.join(", ")}</p>
  <p class="details">Paperback, ${year} &middot; ${100 + (index % 700)} pages</p>
  <p class="buy"><span class="price">${price.replace("£", "&pound;")}</span> <button>Add to basket</button></p>
</li>\n`;
}

function shopAside(index: number): string {
  const links = [1, 2, 3, 4].map(
    (part) => `<li><a href="/topics/${index}/${part}">On ${phrase(index + part, 3)}</a></li>`,
  );
  return `<aside class="topic">
  <h3>About ${phrase(index, 2)}</h3>
  <p>Our staff have chosen <em>${index + 2} books</em> about ${phrase(index, 5)}.</p>
  <ul>${links.join("")}</ul>
  <script>track("topic", ${index}, window.innerWidth < 600);</script>
</aside>\n`;
}

export function shopPage({ items, asides }: ShopSize): string {
  const all = (count: number, part: (index: number) => string): string =>
    Array.from({ length: count }, (_, index) => part(index)).join("");
  return `<!doctype html>
<html><head><meta charset="utf-8"><title>Books</title></head><body>
<main><h1>Books</h1><ul class="shelf">${all(items, shopItem)}</ul></main>
${all(asides, shopAside)}</body></html>\n`;
}

export const shopSelectors: Selectors = {
  item: "li.book",
  fields: {
    title: { css: "h2" },
    url: { css: "h2 a", attr: "href" },
    authors: { css: "a.author", many: true },
    year: { css: ".details", match: String.raw`(\d{4})` },
    price: { css: ".price" },
  },
};
