// Three invented quote sites, each with a markup and a locale of its own. OAKM falls at each visit, until it rallies.
import { createServer } from "node:http";

const visits = { tape: 0, parkett: 0, ledger: 0 };

function quotes(site, rate, locale, currencyFormat) {
  const drop = 3 * (visits[site] % 10);
  return [
    { symbol: "OAKM", name: "Oakmere Mills", dollars: 104 - drop, change: -drop / 104 },
    { symbol: "TIDE", name: "Tideway Ferries", dollars: 1480.5, change: null },
    { symbol: "VOLT", name: "Voltaic Works", dollars: 37.25, change: 0.021 },
  ].map(({ dollars, change, ...security }) => ({
    ...security,
    price: (dollars * rate).toLocaleString(locale, { style: "currency", ...currencyFormat }),
    change: change?.toLocaleString(locale, { style: "percent", minimumFractionDigits: 1, signDisplay: "exceptZero" }),
  }));
}

function tape() {
  const rows = quotes("tape", 1, "en-US", { currency: "USD", currencyDisplay: "code" }).map(
    ({ symbol, price, change }) =>
      `<TR><TD><A HREF=/symbol?${symbol}>${symbol}</A><TD><B>${price}</B>` +
      `${change ? `<TD><FONT>${change}</FONT>` : ""}<TD><A HREF=/news?${symbol}>News</A>`,
  );
  visits.tape++;
  return `<CENTER><P>Friday, April 3 2026 10:15am ET<TABLE><TR><TH>Symbol<TH>Last<TH>Change${rows.join("")}</TABLE>`;
}

function parkett(query) {
  const isLast = query.has("seite");
  const cards = quotes("parkett", 0.9, "de-DE", { currency: "EUR" }).map(
    ({ symbol, name, price, change }) =>
      `<div class="wert"><h3>${name} (${symbol})</h3><span class="kurs">${price}</span>` +
      `${change ? `<span class="differenz">${change}</span>` : ""}</div>`,
  );
  if (isLast) visits.parkett++;
  const list = isLast ? cards[2] : `${cards[0]}${cards[1]}<a rel="next" href="?seite=2">weiter</a>`;
  return `<p class="stand">Stand: 03.04.2026, 16:15 Uhr</p>${list}`;
}

function ledger() {
  const articles = quotes("ledger", 0.8, "en-GB", { currency: "GBP" }).map(
    ({ symbol, name, price, change = "n/a" }) =>
      `<article data-ticker="${symbol.toLowerCase()}.l"><h2>${name}</h2>` +
      `<dl><dt>Move<dd>${change}<dt>Last<dd>${price}</dl><footer>03/04/2026 15:15</footer></article>`,
  );
  visits.ledger++;
  return `<main>${articles.join("")}</main>`;
}

const sites = new Map(Object.entries({ "/tape": tape, "/parkett": parkett, "/ledger": ledger }));

const server = createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
  const page = sites.get(pathname)?.(searchParams);
  response.writeHead(page ? 200 : 404, { "content-type": "text/html; charset=utf-8" }).end(page);
});
server.listen(process.env.PORT ?? 8711, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
