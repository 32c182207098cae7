import { type Input, type Order, type Outcome, work } from "./work.js";

/** What each thread of a pool runs. */
export default function thread({ order, inputs }: { order: Order; inputs: Input[] }): Promise<Outcome[]> {
  return work(order, inputs);
}
