import { getSystemErrorMap } from "node:util";

/** Why a call to the system failed, in the system's own words: "no such file or directory". */
export function causeOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
