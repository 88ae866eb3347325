import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { refreshRates } from "../../src/app/background/ecb-rates.js";
import { readEcbUrl } from "../../src/app/settings/serve.js";
import { policyStore } from "../../src/store/policies.js";
import { policyOf } from "../policy/trips.js";
import { openTestDatabase } from "../support/database.js";

const XML = `<gesmes:Envelope><Cube><Cube time='2027-01-29'><Cube currency='USD' rate='1.25'/></Cube></Cube></gesmes:Envelope>`;

test("rates are fetched only for a policy that uses them, and outlive a failed download", async () => {
  const database = await openTestDatabase();
  onTestFinished(() => database.close());
  const bank = { calls: 0, status: 200, body: XML };
  const server = createServer((_, response) => {
    bank.calls++;
    response.writeHead(bank.status, { connection: "close" }).end(bank.body);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const policies = policyStore(database);
  const logged: string[] = [];
  const record = (_: object, message: string) => logged.push(message);
  const refresh = (today: string, url = `http://127.0.0.1:${server.address().port}/daily.xml`) =>
    refreshRates({
      policies,
      url,
      nowMs: Date.parse(today),
      log: { info: record, warn: record, error: record },
    });

  await policies.apply(policyOf("exchange_rates: { ecb: false }"), 0);
  expect(await refresh("2027-01-29")).toEqual([]);
  await policies.apply(policyOf("exchange_rates: { ecb: true, approximate: false }"), 0);
  expect(await refresh("2027-01-29", null)).toEqual([expect.stringContaining("none are loaded")]);
  expect(bank.calls).toBe(0);

  expect(await refresh("2027-01-29")).toEqual([]);
  Object.assign(bank, { status: 503 });
  expect(await refresh("2027-01-30")).toEqual([]);
  Object.assign(bank, { status: 200, body: "<html>Sign in</html>" });
  expect(await refresh("2027-02-04")).toEqual([expect.stringContaining("After 2027-02-05")]);

  expect(await policies.rates()).toEqual({ date: "2027-01-29", perEuro: { USD: 1.25 } });
  expect(logged.filter((message) => message.includes("could not be refreshed"))).toHaveLength(2);
});

test("the address can be changed or turned off, and a bad one names its setting", () => {
  expect(readEcbUrl({ WAYLEAVE_ECB_URL: "http://127.0.0.1:1/rates.xml" })).toBe(
    "http://127.0.0.1:1/rates.xml",
  );
  expect(readEcbUrl({ WAYLEAVE_ECB_URL: "off" })).toBeNull();
  expect(() => readEcbUrl({ WAYLEAVE_ECB_URL: "rates.xml" })).toThrow(
    "WAYLEAVE_ECB_URL is not valid",
  );
});
