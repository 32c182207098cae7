import type { RawPage } from "../../io/read.js";
import type { Order } from "../work.js";

/**
 * What a worker is given. It holds the pages themselves, so a worker opens no file and fetches nothing: it needs no
 * shared disk, sees no header, and cannot add to a site's load.
 */
export interface JobData {
  readonly order: Order;
  readonly pages: readonly (Omit<RawPage, "bytes"> & { readonly base64: string })[];
}

export function packed(order: Order, pages: readonly RawPage[]): JobData {
  return {
    order,
    pages: pages.map(({ bytes, ...page }) => ({
      ...page,
      base64: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64"),
    })),
  };
}

export function pagesOf({ pages }: JobData): RawPage[] {
  return pages.map(({ base64, ...page }) => ({ ...page, bytes: Buffer.from(base64, "base64") }));
}
