import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { isGzip } from "./signatures.js";

/** A stream, and its first bytes, which tell what it holds. */
export interface Peeked {
  readonly head: Buffer;
  readonly stream: AsyncGenerator<Uint8Array>;
}

/** Enough for any file's signature. warcio also overlooks the end of a header in a chunk of under five bytes. */
const SHORTEST_CHUNK = 16;
/** Each chunk costs a trip to another thread, and zlib's own are a sixteenth of this. */
export const CHUNK_SIZE = 262_144;

/** All the bytes of a stream, or nothing as soon as they are more than `limit`. */
export async function bytesUpTo(limit: number, stream: AsyncIterable<Uint8Array>): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > limit) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size);
}

/** Frees many bytes now. The garbage collector would keep a huge page in memory twice for as long as it is parsed. */
export function release({ buffer, length }: Uint8Array): void {
  // Fewer may share their memory with others.
  if (length > CHUNK_SIZE) structuredClone(null, { transfer: [buffer as ArrayBuffer] });
}

/** What a stream holds, unpacked if it is gzipped. */
export async function unpacked(source: AsyncIterable<Uint8Array>): Promise<Peeked> {
  const packed = await peeked(source);
  if (!isGzip(packed.head)) return packed;
  // A fault reaches whoever reads the result, so the callback has nothing to do.
  return peeked(pipeline(packed.stream, createGunzip({ chunkSize: CHUNK_SIZE }), () => undefined));
}

async function peeked(source: AsyncIterable<Uint8Array>): Promise<Peeked> {
  const chunks = withoutShortChunks(source);
  const { value: first = new Uint8Array() } = await chunks.next();
  async function* whole(): AsyncGenerator<Uint8Array> {
    try {
      yield first;
      yield* chunks;
    } finally {
      await chunks.return(undefined);
    }
  }
  return { head: Buffer.from(first.subarray(0, SHORTEST_CHUNK)), stream: whole() };
}

async function* withoutShortChunks(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array, undefined> {
  let short: Uint8Array | undefined;
  for await (const chunk of source) {
    const joined = short ? Buffer.concat([short, chunk]) : chunk;
    short = joined.length < SHORTEST_CHUNK ? joined : undefined;
    if (!short) yield joined;
  }
  if (short) yield short;
}
