import type { Action, Screen } from "../protocol.js";

/** An action that was made on the screen `seen`, for the one that earlier actions have led to. Nothing if its subject has gone. */
export function retargeted(action: Action, seen: Screen, now: Screen): Action | undefined {
  if (action.type === "answer") return JSON.stringify(seen.doubt) === JSON.stringify(now.doubt) ? action : undefined;
  if (!("row" in action) || action.row === undefined) return action;
  const { start } = seen.rows[action.row]!;
  const row = seen.page === now.page ? now.rows.findIndex((one) => one.start === start) : -1;
  return row < 0 ? undefined : { ...action, row };
}
