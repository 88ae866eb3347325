import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openLog } from "../../../src/app/log.js";
import { OPERATIONS } from "../../../src/app/operations/operations.js";
import { serveOperations } from "../../../src/app/operations/socket.js";
import { openStorage } from "../../../src/app/storage.js";
import { tokenWithSecret } from "../../../src/store/access/tokens.js";
import { runCli, temporaryFolder } from "../../support/cli.js";

test("a token is created, listed and revoked from the command line while a server runs", async () => {
  const env = { WAYLEAVE_DATA: path.join(temporaryFolder(), "data") };
  const storage = await openStorage(env, openLog("warn"));
  const server = await serveOperations(OPERATIONS, storage);
  onTestFinished(() => server.close().finally(() => storage.close()));
  const run = (args: string) => runCli(["token", ...args.split(" ")], { env });

  const { token } = JSON.parse((await run("create okta --scope scim --json")).stdout);

  expect(await tokenWithSecret(storage.database.prisma, token)).toMatchObject({ scope: "scim" });
  expect((await run("list")).stdout).toMatch(/\nokta +scim +[\d :-]+ never\n$/);
  expect((await run("revoke okta")).stdout).toBe("Revoked okta.\n");
  expect(await tokenWithSecret(storage.database.prisma, token)).toBeNull();
  expect(await run("revoke okta")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('There is no token named "okta"'),
  });
});

test.each(["create okta", "create okta --scope admin"])("%s is wrong usage", async (args) => {
  expect(await runCli(["token", ...args.split(" ")])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--scope"),
  });
});
