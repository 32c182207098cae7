import { cached } from "../cached.js";
import { Refusal } from "./conventions.js";

const MINUTE = 60_000;
const DAY = 86_400_000;

/** Abbreviations with one meaning, as hours from UTC or as a zone. CST, IST, BST and their like have several. */
// prettier-ignore
const ABBREVIATIONS = new Map<string, number | string>(Object.entries({
  Z: 0, UTC: 0, GMT: 0, WET: 0, WEST: 1, CET: 1, CEST: 2, MEZ: 1, MESZ: 2, EET: 2, EEST: 3, MSK: 3,
  HKT: 8, SGT: 8, JST: 9, KST: 9, AEST: 10, AEDT: 11, NZST: 12, NZDT: 13,
  EST: -5, EDT: -4, MST: -7, MDT: -6, PST: -8, PDT: -7,
  ET: "America/New_York", CT: "America/Chicago", MT: "America/Denver", PT: "America/Los_Angeles",
}));

/** The instant, in milliseconds, at which clocks in a zone showed `wall`, which is that time as if it were UTC. */
export function instantOf(wall: number, written: string | undefined, timeZone: string | undefined): number | Refusal {
  const offset = offsetIn(written ?? "");
  if (offset !== undefined) return wall - offset;
  const zone = ABBREVIATIONS.get(written ?? "") ?? timeZone;
  if (typeof zone === "number") return wall - zone * 60 * MINUTE;
  if (zone === undefined) {
    const lack = written ? `is ambiguous, as ${written} is no one time zone` : "has no time zone";
    return new Refusal(`${lack}. Set the source's timeZone`);
  }
  // Clocks change at most once in two days, so one of these offsets is in force.
  const offsets = new Set([offsetAt(wall - DAY, zone), offsetAt(wall + DAY, zone)]);
  const fitting = [...offsets].filter((one) => offsets.size === 1 || offsetAt(wall - one, zone) === one);
  if (fitting.length === 1) return wall - fitting[0]!;
  return new Refusal(`${fitting.length > 0 ? "comes twice" : "does not exist"} in ${zone}, as the clocks change then`);
}

function offsetIn(text: string): number | undefined {
  const [, sign, hours, minutes = 0] = /([-+])(\d\d?):?(\d\d)?(?::\d\d)?$/.exec(text) ?? [];
  return sign ? Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * MINUTE : undefined;
}

const offsetFormat = cached(
  (timeZone: string) => new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }),
);

function offsetAt(instant: number, zone: string): number {
  return offsetIn(offsetFormat(zone).format(instant)) ?? 0;
}
