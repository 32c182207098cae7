// The kinds of option that commands share.

/** Where an option is given twice, the last one counts. */
const last = <T>(value: T | T[]): T => (Array.isArray(value) ? value.at(-1)! : value);

export const text = (describe: string) =>
  ({ type: "string", requiresArg: true, coerce: last<string>, describe }) as const;

export const texts = (describe: string) => ({ type: "string", array: true, requiresArg: true, describe }) as const;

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
