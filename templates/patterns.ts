/** What each `{name}` in a pattern stands for. Every repeat is bounded, so matching stays linear. */
const placeholders = new Map([
  ["{number}", String.raw`(?<!\d)\d{1,64}(?:[.,'’]\d{1,64}| \d{3}(?!\d)){0,8}(?!\d)`],
  ["{digits}", String.raw`(?<!\d)\d{1,64}(?!\d)`],
  ["{year}", String.raw`(?<!\d)(?:1[5-9]|2[01])\d\d(?!\d)`],
  ["{word}", String.raw`(?<![\p{L}\p{M}])[\p{L}\p{M}]{1,64}(?![\p{L}\p{M}])`],
  ["{any}", String.raw`\S{1,2048}(?!\S)`],
  ["{break}", String.raw`\n`],
  [" ", String.raw`\s`],
]);

/** The regular expression for a pattern: literal text with placeholders. */
export function patternSource(pattern: string): string {
  const source = pattern.replace(
    /\{(?:number|digits|year|word|any|break)\}|[ $()*+.?[\\\]^{|}]/g,
    (part) => placeholders.get(part) ?? `\\${part}`,
  );
  // "by" is not found in "hobby" or "bytes".
  const wordStart = /^[a-z]/i.test(pattern) ? "(?<![a-zA-Z])" : pattern.startsWith("{any}") ? "(?<!\\S)" : "";
  return wordStart + source + (/[a-z]$/i.test(pattern) ? "(?![a-zA-Z])" : "");
}
