// The kinds of option that commands share.

/** yargs reads `--no-out` as false, which is no file name. */
function all<T>(value: T | T[]): T[] {
  const values = Array.isArray(value) ? value : [value];
  if (values.some((one) => one === false)) throw new Error("An option that takes a value has no form with --no-");
  return values;
}

/** Where an option is given twice, the last one counts. */
const last = <T>(value: T | T[]): T => all(value).at(-1)!;

export const text = (describe: string) =>
  ({ type: "string", requiresArg: true, coerce: last<string>, describe }) as const;

export const texts = (describe: string) =>
  ({ type: "string", array: true, requiresArg: true, coerce: all<string>, describe }) as const;

export const number = (describe: string) =>
  ({ type: "number", requiresArg: true, coerce: last<number>, describe }) as const;

export const flag = (describe: string) => ({ type: "boolean", default: false, describe }) as const;

export const oneOf = <T extends string>(choices: T[], describe: string) =>
  ({
    choices,
    requiresArg: true,
    coerce: (value: T | T[]) => String(last(value)).toLowerCase() as T,
    describe,
  }) as const;

export const force = flag("Replace a file that is not pagegram's own");
