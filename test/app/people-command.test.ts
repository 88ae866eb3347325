import { readFileSync, readdirSync, truncateSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import pg from "pg";
import { expect, test } from "vitest";
import { runCli, temporaryFolder } from "../support/cli.js";
import { POSTGRES_MISSING, newPostgresUrl } from "../support/database.js";
import { freePort } from "../support/postgres.js";

const EXAMPLE = fileURLToPath(new URL("../../examples/people.csv", import.meta.url));
const WAYLEAVE_SECRET_KEY = "ab".repeat(32);

test("a dry run shows the people, and creates no database", async () => {
  const cwd = temporaryFolder();

  const { status, stdout } = await runCli(["people", "import", EXAMPLE, "--dry-run", "--json"], {
    cwd,
  });

  const report = JSON.parse(stdout);
  expect([status, report.problems, report.warnings, readdirSync(cwd)]).toEqual([0, [], [], []]);
  expect(report.people[1]).toEqual({
    email: "omar.specimen@example.com",
    name: "Omar Specimen",
    manager: "nora.sample@example.com",
  });
  expect(stdout).not.toMatch(/1980-11-23|555\D?01\d\d/);
});

test("after an import, a dry run previews against it, and neither it nor a file without the admin is saved", async () => {
  const cwd = temporaryFolder();
  const next = readFileSync(EXAMPLE, "utf8")
    .replace("1980-11-23", "1980-11-24")
    .replace(/sofia.*\n/, "");
  writeFileSync(path.join(cwd, "next.csv"), next);

  const first = await runCli(["people", "import", EXAMPLE], { cwd });
  const dry = await runCli(["people", "import", "next.csv", "--dry-run"], { cwd });
  const lockout = await runCli(["people", "import", "next.csv"], {
    cwd,
    env: { WAYLEAVE_ADMINS: "Sofia.Amostra@example.com" },
  });
  const list = await runCli(["people", "list", "--json"], { cwd });
  const exported = await runCli(["people", "export"], { cwd });

  expect(first.stdout).toContain("Imported: 5 added");
  expect(dry.stdout).toContain("~ Omar Specimen <omar.specimen@example.com>: date_of_birth\n");
  expect(dry.stdout).toContain("- Sofia Amostra <sofia.amostra@example.com>");
  expect(lockout.status).toBe(1);
  expect(lockout.stdout).toContain("lock sofia.amostra@example.com out of the console");
  expect(JSON.parse(list.stdout)).toHaveLength(5);
  expect(list.stdout + exported.stdout).not.toMatch(/1980-11|\+1312/);
  expect(exported.stdout).toContain("\r\nomar.specimen@example.com,Omar Specimen,nora.sample@");
});

test("a faulty file exits with 1 and names the row; a faulty flag exits with 2", async () => {
  const cwd = temporaryFolder();
  writeFileSync(path.join(cwd, "bad.csv"), "email,name,Chef\na@example.com,Ann Ash,Gus Ghost\n");

  const refused = await runCli(
    ["people", "import", "bad.csv", "--map", "manager=Chef", "--dry-run", "--json"],
    {
      cwd,
    },
  );
  const misused = await runCli(["people", "import", "bad.csv", "--map", "boss=Chef"], { cwd });

  expect([refused.status, misused.status, readdirSync(cwd)]).toEqual([1, 2, ["bad.csv"]]);
  expect(JSON.parse(refused.stdout).problems).toMatchObject([
    { code: "unknown_manager", rows: [2] },
  ]);
  expect(refused.stderr).toContain('Row 2: The manager "Gus Ghost" is not in the file.');
});

test("a missing or oversized file is refused by name", async () => {
  const cwd = temporaryFolder();
  writeFileSync(path.join(cwd, "huge.csv"), "");
  truncateSync(path.join(cwd, "huge.csv"), 65 * 1024 * 1024);

  expect((await runCli(["people", "import", "none.csv"], { cwd })).stderr).toMatch(
    /none.csv: there is no such file/,
  );
  expect((await runCli(["people", "import", "huge.csv"], { cwd })).stderr).toMatch(
    /huge.csv.*limit of 64 MB/,
  );
});

test("a dry run works while the database is away", async () => {
  const env = {
    DATABASE_URL: `postgresql://127.0.0.1:${await freePort()}/none`,
    WAYLEAVE_SECRET_KEY,
  };
  const { status, stderr } = await runCli(["people", "import", EXAMPLE, "--dry-run"], { env });
  expect([status, stderr]).toEqual([0, expect.stringContaining("cannot be reached")]);
});

test.skipIf(POSTGRES_MISSING)(
  "a dry run creates no tables in an empty PostgreSQL database",
  async () => {
    const env = { DATABASE_URL: await newPostgresUrl(), WAYLEAVE_SECRET_KEY };

    const { status } = await runCli(["people", "import", EXAMPLE, "--dry-run"], { env });

    const client = new pg.Client(env.DATABASE_URL);
    await client.connect();
    const { rows } = await client
      .query("SELECT * FROM pg_stat_user_tables")
      .finally(() => client.end());
    expect([status, rows]).toEqual([0, []]);
  },
);

test("release takes one person or --all, and refuses someone who is the file's already", async () => {
  const cwd = temporaryFolder();

  const neither = await runCli(["people", "release"], { cwd });
  const unknown = await runCli(["people", "release", "ana@example.com"], { cwd });
  const all = await runCli(["people", "release", "--all", "--json"], { cwd });

  expect([neither.status, unknown.status, JSON.parse(all.stdout)]).toEqual([2, 1, { released: 0 }]);
  expect(unknown.stderr).toContain('No identity provider manages "ana@example.com"');
});
