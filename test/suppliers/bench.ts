// An adapter in front of its stand-in, on a clock that the test moves.
import { expect, onTestFinished } from "vitest";
import type { AdapterContext } from "../../src/suppliers/http.js";
import { recordingLog } from "../support/recording-log.js";
import type { Call, SupplierServer } from "../support/supplier-server.js";
import { specChecker, SPECS_MISSING } from "../support/supplier-specs.js";

const OPENS_AT = Date.parse("2027-02-01T15:00Z");

type Bench<StandIn, Supplier> = {
  start(nowMs: () => number): Promise<StandIn>;
  open(standIn: StandIn, around: AdapterContext, env: Record<string, string>): Supplier;
  specs: string[];
  /** Where the stand-in and the adapter knowingly go beyond the specs. */
  beyondSpecs: string[];
};

/** Where the specs are at hand, each test also ends by checking all of its calls against them. */
export function benchFor<StandIn extends SupplierServer, Supplier>(
  bench: Bench<StandIn, Supplier>,
) {
  let check: ((calls: Call[]) => string[]) | undefined;
  const departures = (calls: Call[]): string[] =>
    (check ??= specChecker(bench.specs))(calls).filter((each) => !bench.beyondSpecs.includes(each));

  return async (env: Record<string, string> = {}) => {
    let clockMs = OPENS_AT;
    const around = { log: recordingLog(), nowMs: () => clockMs };
    const standIn = await bench.start(around.nowMs);
    onTestFinished(async () => {
      await standIn.close();
      if (!SPECS_MISSING) expect(departures(standIn.calls)).toEqual([]);
    });
    return {
      ...around,
      standIn,
      departures,
      supplier: bench.open(standIn, around, env),
      /** Another process, or this one after a restart. */
      replica: () => bench.open(standIn, around, env),
      waitUntil: (instantMs: number) => void (clockMs = instantMs),
    };
  };
}
