import { describe } from "vitest";
import { DATABASE_KINDS } from "../../support/database.js";
import { flightSupplierContract, hotelSupplierContract } from "../contract.js";
import { extrasContract } from "../contract-extras.js";
import { controls } from "./controls.js";
import { useSandbox } from "./setup.js";

describe.each(DATABASE_KINDS)("on the %s database", (kind) => {
  const open = useSandbox(kind);

  const flights = async () => {
    const sandbox = await open();
    return { ...sandbox.trip, ...controls(sandbox, "flight") };
  };
  flightSupplierContract("the sandbox", flights);
  extrasContract("the sandbox", flights);

  hotelSupplierContract("the sandbox", async () => {
    const sandbox = await open();
    return { ...sandbox.stay, ...controls(sandbox, "hotel") };
  });
});
