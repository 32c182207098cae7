// An emitted module holds the library's code in place of this file: see scripts/build.ts.
export { decodeHTML, decodeHTMLAttribute } from "entities/decode";
