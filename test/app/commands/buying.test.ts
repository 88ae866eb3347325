import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { OPERATIONS } from "../../../src/app/operations/operations.js";
import { serveOperations } from "../../../src/app/operations/socket.js";
import { openLog } from "../../../src/app/log.js";
import { openStorage } from "../../../src/app/storage.js";
import { openPurchaseLimits } from "../../../src/store/spending/purchase-limits.js";
import { money } from "../../../src/travel/money.js";
import { runCli, temporaryFolder } from "../../support/cli.js";

test("buying is paused and resumed from the command line while a server runs", async () => {
  const env = { WAYLEAVE_DATA: path.join(temporaryFolder(), "data") };
  const storage = await openStorage(env, openLog("warn"));
  const server = await serveOperations(OPERATIONS, storage);
  onTestFinished(() => server.close().finally(() => storage.close()));
  const none = { hour: null, day: null };
  const purchaseLimits = openPurchaseLimits(storage.database, { person: none, company: none });
  const amounts = [money("1412.20", "USD")];
  const buy = () =>
    purchaseLimits.authorise({
      key: "k",
      personId: "ana",
      tripId: "t",
      amounts,
      real: true,
      nowMs: Date.now(),
    });
  const run = async (args: string) =>
    (await runCli(["buying", ...args.split(" ")], { env })).stdout;

  expect(await run("pause --by ada@example.com")).toContain("Buying is paused, by ada@example.com");
  expect(await buy()).toBe("paused");
  expect(JSON.parse(await run("resume --json"))).toMatchObject({ paused: false });
  expect(await buy()).toBe("ok");
  expect(await run("status")).toMatch(/hour +1,412.20 USD +0.000 USD/);
});

test("a blank name is wrong usage", async () => {
  const { status, stderr } = await runCli(["buying", "pause", "--by", " "]);

  expect(stderr).toContain("--by needs a name");
  expect(status).toBe(2);
});
