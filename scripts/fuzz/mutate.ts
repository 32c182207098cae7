import fc from "fast-check";

/** One of some sound texts after a few edits. Each edit cuts a stretch out, and may put in a word or a copy of another stretch. */
export function mutated(texts: readonly string[], words: readonly string[]): fc.Arbitrary<string> {
  const place = fc.noBias(fc.nat(9999));
  const edit = fc.record({
    at: place,
    cut: fc.oneof(fc.constant(0), fc.nat(12)),
    put: fc.oneof(fc.constant(""), fc.constantFrom(...words), fc.string({ unit: "binary", maxLength: 2 }), place),
  });
  return fc.tuple(fc.constantFrom(...texts), fc.array(edit, { maxLength: 6 })).map(([sound, edits]) =>
    edits.reduce((text, { at, cut, put }) => {
      const start = at % (text.length + 1);
      const piece = typeof put === "string" ? put : text.slice(put % text.length).slice(0, 30);
      return text.slice(0, start) + piece + text.slice(start + cut);
    }, sound),
  );
}
