import { expect, test } from "vitest";
import { readDemoClock } from "../../src/app/commands/tools/demo-clock.js";
import { readSupplierSettings } from "../../src/app/settings/suppliers.js";

const sandbox = readSupplierSettings({ WAYLEAVE_FLIGHTS: "sandbox", WAYLEAVE_HOTELS: "sandbox" });
const env = { WAYLEAVE_DEMO_CLOCK: "5000" };

test("the clock is real unless the demo says how far ahead it is", () => {
  expect(readDemoClock({}, sandbox)).toBeNull();
  expect(readDemoClock(env, sandbox)).toBe(5000);
});

test("time cannot be skipped with a real supplier, or on PostgreSQL", () => {
  const hotels = sandbox.hotels.map((supplier) => ({ ...supplier, name: "liteapi" }));
  const postgres = {
    DATABASE_URL: "postgresql://127.0.0.1/wayleave",
    WAYLEAVE_SECRET_KEY: "0".repeat(64),
  };

  expect(() => readDemoClock(env, { ...sandbox, hotels })).toThrow("only with the sandbox");
  expect(() => readDemoClock({ ...env, ...postgres }, sandbox)).toThrow("only with the sandbox");
});
