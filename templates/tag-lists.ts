/** Three numbers for each tag of a page. */
export type TagLists = readonly [Int32Array, Int32Array, Int32Array];

/** Nearly all pages have fewer tags, and can use lists that were made once. */
export const USUAL_TAGS = 16_384;

/** They share a buffer, since to get one takes as long as to read twenty tags. */
export function tagLists(length: number): TagLists {
  const buffer = new ArrayBuffer(length * 12);
  return [
    new Int32Array(buffer, 0, length),
    new Int32Array(buffer, length * 4, length),
    new Int32Array(buffer, length * 8, length),
  ];
}

export function shortened(lists: TagLists, length: number): TagLists {
  return [lists[0].subarray(0, length), lists[1].subarray(0, length), lists[2].subarray(0, length)];
}

export function copied(lists: TagLists, room: number): TagLists {
  const copies = tagLists(room);
  for (let index = 0; index < 3; index++) copies[index]!.set(lists[index]!);
  return copies;
}
