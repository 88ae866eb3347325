// The wrappers must not cost a supplier any of its promises.
import { readSpendSettings } from "../../../src/app/settings/spending.js";
import { metered } from "../../../src/suppliers/metered/metered.js";
import { flightSupplierContract, hotelSupplierContract } from "../contract.js";
import { controls } from "../sandbox/controls.js";
import { FIRST_OF_MARCH_MS, sandboxOn } from "../sandbox/setup.js";
import { portsOn, useReplicas } from "./setup.js";

const replicas = useReplicas("embedded");

async function open() {
  const [database] = await replicas();
  const sandbox = sandboxOn(database);
  let nowMs = FIRST_OF_MARCH_MS;
  const suppliers = { flights: [sandbox.flights], hotels: [sandbox.hotels] };
  return {
    ...sandbox,
    wrapped: metered(
      suppliers,
      readSpendSettings({}, suppliers),
      portsOn(database, () => nowMs),
    ),
    waitUntil: (instantMs: number) => sandbox.waitUntil((nowMs = instantMs)),
  };
}

flightSupplierContract("the metered sandbox", async () => {
  const sandbox = await open();
  return { ...sandbox.trip, ...controls(sandbox, "flight"), supplier: sandbox.wrapped.flights[0]! };
});

hotelSupplierContract("the metered sandbox", async () => {
  const sandbox = await open();
  return { ...sandbox.stay, ...controls(sandbox, "hotel"), supplier: sandbox.wrapped.hotels[0]! };
});
