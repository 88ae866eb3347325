import { readFileSync } from "node:fs";
import path from "node:path";
import { parse } from "dotenv";
import { beforeAll, expect, test } from "vitest";
import { newPostgresUrl, POSTGRES_MISSING } from "../support/database.js";
import { expectDemoToBook, expectPageAt, newCompany } from "./newcomer.js";
import { CHECKOUT, commandsIn, run, scratchFolder } from "./terminal.js";
import { expectToOpenFirstRelease } from "./upgrade.js";

// CI runs the other installs on Node 24 meanwhile, and this one on the machine's own.
process.env.PATH = process.env.WAYLEAVE_TEST_TARBALL_PATH ?? process.env.PATH;

const scratch = scratchFolder();
const installed = path.join(scratch, "travel-desk");
const [pack, install, ...setUp] = commandsIn("README.md", "Run it for real");

beforeAll(() =>
  run(`${pack}\n${install}`.replaceAll("../travel-desk", `"${installed}"`), { cwd: CHECKOUT }),
);

test("the README's first command starts the demo", async () => {
  const [first, second] = commandsIn("README.md", "Wayleave");

  expect(second).toBe("npm test");
  await expectDemoToBook(first!, CHECKOUT);
});

test("the installed demo books a trip, from a folder that has nothing in it", () =>
  expectDemoToBook(`"${installed}/node_modules/.bin/wayleave" demo`, scratch));

test("the README's steps lead to a booking, and the console's page is there", async () => {
  const company = await newCompany(installed, "slack");

  await company.follow(setUp);

  await company.bookTrip();
  await expectPageAt(`${company.url}/admin/`);
});

test.skipIf(POSTGRES_MISSING)(
  "the Slack guide leads to a booking, which the operations page moves to PostgreSQL and a new key",
  async () => {
    const cwd = path.join(installed, "slack");
    const company = await newCompany(cwd, "slack");
    expect(await company.follow(commandsIn("docs/slack.md"))).toMatch(/booked +ada@example.com/);

    const [backUp, ...restore] = commandsIn("docs/operations.md", "Backups");
    await company.follow([backUp!]);
    await company.stop();
    company.fillIn({ DATABASE_URL: await newPostgresUrl() });
    expect(await company.follow(restore)).toContain("Released 1 trip.");

    await company.follow(commandsIn("docs/operations.md", "Changing the secret key"));
    await expect(company.follow(["npx wayleave serve"])).rejects.toThrow(/WAYLEAVE_SECRET_KEY/);
    const { WAYLEAVE_NEW_SECRET_KEY: key } = parse(readFileSync(path.join(cwd, ".env")));
    company.fillIn({ WAYLEAVE_SECRET_KEY: key! });
    await company.follow(["npx wayleave serve"]);
    await company.bookTrip();
    // Or one of npm's own warnings would come before the JSON.
    const trips = await run("npx wayleave trips list --json 2>/dev/null", { cwd });
    expect(JSON.parse(trips)).toMatchObject([{ status: "booked" }, { status: "booked" }]);
  },
);

test("it opens what the first release stored", () =>
  expectToOpenFirstRelease(path.join(installed, "upgraded")));
