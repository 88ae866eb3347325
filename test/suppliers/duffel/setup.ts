import { readDuffelSettings } from "../../../src/app/settings/supplier-access.js";
import { openDuffel } from "../../../src/suppliers/duffel/duffel.js";
import type { FlightQuery } from "../../../src/travel/offers.js";
import { benchFor } from "../bench.js";
import { startDuffel } from "./stand-in.js";

const ROUND_TRIP: FlightQuery = {
  kind: "flight",
  slices: [
    { origins: ["ORD", "MDW"], destinations: ["SFO"], date: "2027-03-10" },
    { origins: ["SFO"], destinations: ["ORD", "MDW"], date: "2027-03-12" },
  ],
  cabin: null,
};

const open = benchFor({
  start: startDuffel,
  open: (standIn, around, env) =>
    openDuffel(readDuffelSettings({ ...standIn.env, ...env }), around),
  specs: ["duffel/community-v2.openapi.yaml"],
  beyondSpecs: ["GET /air/orders has no parameter offer_id"],
});

export async function openBench(env?: Record<string, string>) {
  return { ...(await open(env)), query: ROUND_TRIP };
}
