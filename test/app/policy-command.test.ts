import { copyFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { runCli, temporaryFolder } from "../support/cli.js";

const EXAMPLES = fileURLToPath(new URL("../../examples/policies/", import.meta.url));
const TABLE = "gsa-fy2026-excerpt.csv";

const FAILING = `name: Ours
currency: USD
rules:
  fare: { max_fare: 500 }
examples:
  - { name: Dear, flight: { route: ORD-SFO, price: 900 }, expect: allow }
`;

test("an admin starts from the starter policy, saved as PowerShell would, with no database", async () => {
  const cwd = temporaryFolder();
  const { stdout: starter } = await runCli(["policy", "show", "--starter"], { cwd });
  writeFileSync(
    path.join(cwd, "ours.yaml"),
    `\uFEFF${starter.replaceAll("\n", "\r\n")}`,
    "utf16le",
  );

  const { status, stdout } = await runCli(["policy", "check", "ours.yaml"], { cwd });

  expect([status, stdout]).toEqual([0, expect.stringContaining("4 examples passed")]);
  expect(readdirSync(cwd)).toEqual(["ours.yaml"]);
});

test("a policy that fails is never applied, and one that passes no longer needs its files", async () => {
  const cwd = temporaryFolder();
  const policy = async (...args: string[]) => {
    const result = await runCli(["policy", ...args, "--json"], { cwd });
    return { ...result, json: JSON.parse(result.stdout) };
  };
  writeFileSync(path.join(cwd, "failing.yaml"), FAILING);
  copyFileSync(`${EXAMPLES}us-federal-agency.yaml`, path.join(cwd, "agency.yaml"));

  expect(await policy("apply", "failing.yaml")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`failing.yaml:6: The example "Dear" fails.`),
    json: { ok: false, problems: [{ line: 6 }] },
  });
  expect((await policy("apply", "agency.yaml")).stderr).toContain(
    `${TABLE}: There is no such file.`,
  );

  copyFileSync(EXAMPLES + TABLE, path.join(cwd, TABLE));
  const { version } = (await policy("check", "agency.yaml")).json;
  expect((await policy("replay", "agency.yaml")).json).toMatchObject({ version, trips: 0 });
  const signed = ["--by", "Release job", "--note", "For 2026"];
  expect((await policy("apply", "agency.yaml", ...signed)).json).toMatchObject({
    version,
    changed: true,
  });

  rmSync(path.join(cwd, TABLE));
  expect((await runCli(["policy", "rollback", "0", "--replaces", "1"], { cwd })).stdout).toContain(
    "Rule “Hotel”. Now: A hotel night may cost up to 350 USD.",
  );
  expect((await policy("versions")).json).toMatchObject([
    { number: 2, name: "Starter policy", author: null, restores: 0 },
    { number: 1, version, name: "US federal agency", author: "Release job", note: "For 2026" },
  ]);
});

test("a rule that another makes useless is a warning, and the check still passes", async () => {
  const cwd = temporaryFolder();
  const rules = "rules:\n  fare: { max_fare: 600 }\n  cabin: { max_cabin: business }\n";
  writeFileSync(path.join(cwd, "ours.yaml"), `name: Ours\ncurrency: USD\n${rules}`);

  const { status, stderr } = await runCli(["policy", "check", "ours.yaml"], { cwd });

  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/^Warning: Line 5: .*“Cabin”.*“Fare”/),
  ]);
});

test("lodging-rate gives one night's cap, or says why it cannot", async () => {
  const lodging = (date: string) =>
    runCli([
      "policy",
      "lodging-rate",
      EXAMPLES + TABLE,
      "--place",
      "Boston, MA",
      "--date",
      date,
      "--json",
    ]);

  const [found, late, misdated] = await Promise.all(
    ["2026-09-15", "2026-10-01", "15/09/2026"].map(lodging),
  );

  expect(JSON.parse(found.stdout)).toMatchObject({ amount: "349.00", currency: "USD" });
  expect([late.status, late.stderr]).toEqual([
    1,
    expect.stringContaining("covers 2025-10-01 to 2026-09-30"),
  ]);
  expect(misdated.status).toBe(2);
});

test("the ECB's file can be loaded by hand", async () => {
  const cwd = temporaryFolder();
  writeFileSync(path.join(cwd, "eurofxref.csv"), "Date, USD, JPY, \n03 June 2021, 1.2, 130, \n");

  const { stdout } = await runCli(["policy", "load-rates", "eurofxref.csv"], { cwd });

  expect(stdout).toBe("Loaded 2 rates of 2021-06-03.\n");
});
