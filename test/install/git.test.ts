import { mkdirSync } from "node:fs";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { expectPageAt, newCompany } from "./newcomer.js";
import { commandsIn, copySources, run, scratchFolder } from "./terminal.js";
import { expectToOpenFirstRelease } from "./upgrade.js";

const scratch = scratchFolder();
const installed = path.join(scratch, "travel-desk");

beforeAll(async () => {
  const repository = path.join(scratch, "repository");
  copySources(repository, () => true);
  const author = "-c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false";
  await run(`git init -q && git add -A && git ${author} commit -qm Sources`, { cwd: repository });
  mkdirSync(installed);
  const commands = commandsIn("docs/operations.md", "Install").join("\n");
  await run(commands.replace(/git\+https:\S+/, `"git+file://${repository}"`), { cwd: installed });
});

test("the Teams guide leads to a booking, and the console's page is there", async () => {
  const company = await newCompany(path.join(installed, "teams"), "teams");

  expect(await company.follow(commandsIn("docs/teams.md"))).toMatch(/booked +ada@example.com/);
  await expectPageAt(`${company.url}/admin/`);
});

test("it opens what the first release stored", () =>
  expectToOpenFirstRelease(path.join(installed, "upgraded")));
