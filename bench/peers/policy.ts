import { compileChecked } from "../../src/policy/compile/compile.js";
import { FARE_CAP_USD } from "./suppliers.js";

// No hold while the manager thinks, so that every contender takes the steps in the same order.
export const policy = compileChecked({
  yaml: `name: Benchmark
currency: USD
approval: { approvers: manager, while_waiting: wait }
rules:
  fare: { max_per_segment: ${FARE_CAP_USD} }
  hotel: { max_per_night: 350 }
`,
});
