import { expect, onTestFinished, test, vi } from "vitest";
import { OPERATIONS } from "../../../src/app/operations/operations.js";
import { serveOperations } from "../../../src/app/operations/socket.js";
import { runCli, temporaryFolder } from "../../support/cli.js";
import { book, FLIGHT } from "../../support/journeys.js";
import { ADMIN, useOffice } from "../../support/office.js";

const office = useOffice();

const SERVER_SETTINGS = {
  WAYLEAVE_FLIGHTS: "sandbox",
  WAYLEAVE_HOTELS: "sandbox",
  WAYLEAVE_ADMINS: ADMIN,
  SLACK_BOT_TOKEN: "xoxb-unused",
  SLACK_SIGNING_SECRET: "unused",
  SLACK_API_URL: "http://127.0.0.1:9/",
};

/** The command line, answered by the office as a running server would. */
async function commandLine() {
  const dataDir = temporaryFolder();
  const database = { ...office.context.database, dataDir };
  const server = await serveOperations(OPERATIONS, { ...office.context, database });
  for (const [name, value] of Object.entries(SERVER_SETTINGS)) vi.stubEnv(name, value);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await server.close();
  });
  return (args: string) => runCli(args.split(" "), { env: { WAYLEAVE_DATA: dataDir } });
}

test("an admin sees the refund, and only then cancels a trip from the command line", async () => {
  const ana = await office.hire("Ana Silva");
  await book(ana, FLIGHT);
  await ana.waitFor(/Your trip is booked/);
  const { id } = await office.tripOf(ana);
  const run = await commandLine();

  const [stranger, terms, noCase] = await Promise.all([
    run(`trips cancel ${id} --by ${ana.email} --yes`),
    run(`trips cancel ${id.toLowerCase()} --by ${ADMIN}`),
    run(`cases settle ${id} --keep --by ${ADMIN}`),
  ]);
  expect(stranger).toMatchObject({ status: 1, stderr: expect.stringContaining("Only an admin") });
  expect(terms.stdout).toMatch(/If cancelled now: [^]*Nothing was cancelled/);
  expect(noCase).toMatchObject({ status: 1, stderr: expect.stringContaining("no open case") });
  expect((await office.tripOf(ana)).status).toBe("booked");

  const done = await run(`trips cancel ${id} --by ${ADMIN} --yes --json`);
  expect(JSON.parse(done.stdout)).toMatchObject({ cancelled: true });
  await office.settled();
  expect((await office.ledgerOf(ana)).orders).toMatchObject([{ status: "cancelled" }]);
});
