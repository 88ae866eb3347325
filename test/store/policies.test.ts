import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compileChecked } from "../../src/policy/compile/compile.js";
import { readPerDiemTable } from "../../src/policy/per-diem/file.js";
import { starterPolicy } from "../../src/policy/starter.js";
import type { Database } from "../../src/store/db/database.js";
import { policyStore } from "../../src/store/policies.js";
import { amount, hotel, judge, policyOf } from "../policy/trips.js";
import { DATABASE_KINDS, openTestDatabase } from "../support/database.js";

const GSA = await readPerDiemTable(
  readFileSync(new URL("../../examples/policies/gsa-fy2026-excerpt.csv", import.meta.url)),
);

describe.each(DATABASE_KINDS)("on the %s database", (kind) => {
  let database: Database;
  beforeAll(async () => {
    database = await openTestDatabase(kind);
  });
  afterAll(() => database.close());

  test("the starter holds at first, and is stored so that a later release can load it", async () => {
    const { version } = await policyStore(database).current();

    expect(version).toBe(starterPolicy().version);
    const row = await database.prisma.policyVersion.findUnique({ where: { version } });
    expect(row.yaml).toBe(starterPolicy().source.yaml);
  });

  test("an apply is seen by another process, and earlier versions stay as they were", async () => {
    const [server, admin] = [policyStore(database), policyStore(database)];
    const first = policyOf(
      "per_diem_tables: { gsa: gsa.csv }\nrules: { cap: { place: Boston, max_per_night: { per_diem: gsa } } }",
      { "gsa.csv": GSA },
    );
    const second = policyOf("rules: { cap: { max_per_night: 1 } }");
    await server.current();

    expect([
      await admin.apply(first, 1),
      await admin.apply(first, 2),
      await admin.apply(second, 3),
    ]).toEqual([true, false, true]);

    expect((await server.current()).version).toBe(second.version);
    const verdict = judge(
      await server.byVersion(first.version),
      hotel({ place: "BOS", checkIn: "2026-09-15" }),
    );
    expect(verdict).toMatchObject({
      policyVersion: first.version,
      checks: [{ limit: { amount: amount("349") } }],
    });

    await admin.apply(first, 4);
    expect((await server.current()).version).toBe(first.version);
    expect((await server.history()).map(({ appliedAtMs }) => appliedAtMs)).toEqual([4, 3, 1]);
  });

  test("a place keeps the meaning that it had when the version was applied", async () => {
    const yaml = "name: Old\ncurrency: USD\nrules: { cap: { place: Gotham, max_per_night: 1 } }";
    const policy = compileChecked({ yaml, places: { Gotham: ["NYC"] } });
    await policyStore(database).apply(policy, 5);

    const loaded = await policyStore(database).byVersion(policy.version);

    expect(judge(loaded, hotel({ place: "JFK" })).standing).toBe("approvable");
  });

  test("a version that was edited in the database is not used", async () => {
    const { version, source } = policyOf("rules: { cap: { max_per_night: 77 } }");
    await policyStore(database).apply(compileChecked(source), 6);
    await database.prisma.policyVersion.update({
      where: { version },
      data: { yaml: source.yaml.replace("77", "777") },
    });

    await expect(policyStore(database).current()).rejects.toThrow("was changed in the database");
    await expect(policyStore(database).byVersion("nothing")).rejects.toThrow("no policy with");
  });

  test("the newest rates are used, in whichever order they were loaded", async () => {
    const store = policyStore(database);
    expect(await store.rates()).toBeNull();

    await store.saveRates({ date: "2027-01-29", perEuro: { USD: 1.25 } });
    await store.saveRates({ date: "2027-01-28", perEuro: { USD: 1.1 } });

    expect(await store.rates()).toEqual({ date: "2027-01-29", perEuro: { USD: 1.25 } });
  });
});
