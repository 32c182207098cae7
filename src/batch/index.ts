export { type Page, readPage } from "../io/read.js";
export { WebClient } from "../web/client.js";
export type { WebOptions } from "../web/settings.js";
export { type WalkOptions, walkPages } from "../web/walk.js";
