// The other tests sign in with a managed identity. This one uses a secret, which needs https.
import { expect, test } from "vitest";
import { readChatSettings } from "../../../src/app/settings/chat.js";
import { openTeams } from "../../../src/channels/teams/adapter.js";
import { notingPorts, saying, serve, standIns } from "../adapter-bench.js";
import { startLogin } from "./login.js";

test("a client secret signs in, and with a wrong one the message waits", async ({ skip }) => {
  const all = await standIns();
  const ana = all.teams.person("ana@example.com");
  const env = {
    ...all.teams.env(),
    MicrosoftAppType: "SingleTenant",
    ToChannelFromBotLoginUrl: await startLogin(skip),
  };

  async function postWith(MicrosoftAppPassword: string) {
    const { ports, heard } = notingPorts();
    const settings = readChatSettings({ ...env, MicrosoftAppPassword }).teams!;
    const adapter = await openTeams(settings, ports);
    all.pointAt(await serve(adapter));
    await ana.say("Boston");
    const { address } = heard.messages[0]!.sender;
    return adapter.platform.post({ kind: "person", address }, saying("Five flights"));
  }

  expect(await postWith("wrong")).toMatchObject({
    kind: "retry",
    code: "sign_in_failed",
    cause: "app",
  });
  expect(await postWith("right")).toMatchObject({ kind: "ok" });
  expect(ana.messages()).toMatchObject([{ text: "Five flights" }]);
});
