/** In bytes or characters: about half of the longest string that Node can hold. No parser takes a larger page. */
export const MAX_PAGE_SIZE = 250_000_000;
