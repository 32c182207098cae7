// Prints the books of a saved page that can be bought, the cheapest first.
// It needs only the parser beside it: pagegram compile books.pgram --target js --out .
import { readFileSync } from "node:fs";
import { parse } from "./books.js";

const books = parse(readFileSync(process.argv[2], "utf8"), { baseUrl: "https://books.example/nature" });
const pounds = ({ price }) => Number(price.slice(1));

for (const book of books.filter(({ price }) => price !== null).toSorted((a, b) => pounds(a) - pounds(b))) {
  console.log(`${book.price}  ${book.title}  ${book.url}`);
}
