import { App, ExpressReceiver, LogLevel, type types } from "@slack/bolt";
import { afterEach, beforeEach, expect, test } from "vitest";
import { listenOnLoopback, type LoopbackServer } from "../../src/tools/demo/loopback.js";
import { startStandIns, type ChatPerson, type StandIns } from "../support/stand-ins.js";

const words = (text: string) => ({ type: "plain_text", text }) as const;
const card: types.KnownBlock[] = [
  { type: "section", text: { type: "mrkdwn", text: "*Fares* &lt;today&gt;" } },
  {
    type: "actions",
    elements: [{ type: "button", action_id: "ask", text: words("Ask"), value: "7" }],
  },
];

let chat: StandIns;
let app: App;
let server: LoopbackServer;
let ana: ChatPerson;

beforeEach(async () => {
  chat = await startStandIns({
    slack: [
      { email: "ana@example.com", name: "Ana Silva", locale: "pt-BR" },
      { email: "gil@example.com", name: "Gil Guest", standing: "guest" },
    ],
  });
  const env = chat.slack.env();
  const receiver = new ExpressReceiver({
    signingSecret: env["SLACK_SIGNING_SECRET"] ?? "",
    processBeforeResponse: true,
    logLevel: LogLevel.ERROR,
  });
  app = new App({
    receiver,
    token: env["SLACK_BOT_TOKEN"],
    logLevel: LogLevel.ERROR,
    deferInitialization: true,
    clientOptions: {
      slackApiUrl: env["SLACK_API_URL"],
      retryConfig: { retries: 0 },
      rejectRateLimitedCalls: true,
    },
  });
  await app.init();
  server = await listenOnLoopback(receiver.app);
  chat.pointAt(server.url);
  ana = chat.slack.person("ana@example.com");
  app.message(async ({ say }) => {
    await say({ text: "Fares", blocks: card });
  });
});

afterEach(() => Promise.all([server.close(), chat.close()]));

test("Bolt accepts a signed message, escaped as Slack escapes it, and its redelivery", async () => {
  const seen: unknown[] = [];
  app.message(async ({ body, message, context }) => {
    seen.push([body.event_id, "text" in message && message.text, context.retryNum]);
  });

  const outcome = await ana.say("a < b");
  await outcome.redeliver();

  const id = expect.stringMatching(/^Ev/) as unknown;
  expect(seen).toEqual([
    [id, "a &lt; b", undefined],
    [id, "a &lt; b", 1],
  ]);
  expect((await ana.waitFor("Fares")).text).toBe("Fares <today>");
});

test.each(["missing", "wrong", "stale"] as const)(
  "Bolt refuses a %s signature",
  async (signature) => {
    expect((await ana.say("hello", { signature })).status).toBe(401);
    expect(ana.messages()).toEqual([]);
  },
);

test("a click opens a modal, which is checked, refused and then accepted", async () => {
  app.action("ask", async ({ ack, body, client }) => {
    await ack();
    await client.views.open({
      trigger_id: "trigger_id" in body ? body.trigger_id : "",
      view: {
        type: "modal",
        callback_id: "why",
        title: words("Why?"),
        submit: words("Send"),
        blocks: [
          {
            type: "input",
            block_id: "reason",
            label: words("Reason"),
            element: { type: "plain_text_input", action_id: "value" },
          },
        ],
      },
    });
  });
  app.view("why", async ({ ack, view }) => {
    if (view.state.values["reason"]?.["value"]?.value === "A customer") await ack();
    else await ack({ response_action: "errors", errors: { reason: "Say more." } });
  });
  await ana.say("hello");

  await ana.click("Ask");
  expect((await ana.submit({})).errors).toEqual({
    Reason: "Please complete this required field.",
  });
  expect((await ana.submit({ Reason: "x" })).errors).toEqual({ Reason: "Say more." });
  expect(await ana.click("Ask", { values: { Reason: "A customer" } })).toMatchObject({
    status: 200,
    errors: {},
  });
  expect(ana.form()).toBeNull();
});

test("a response overwrites the clicked message unless it says not to", async () => {
  const answers = [{ text: "Not yours", replace_original: false }, { text: "Gone" }];
  app.action("ask", async ({ ack, respond }) => {
    await ack();
    await respond(answers.shift() ?? "");
  });
  await ana.say("hello");

  expect((await ana.click("Ask")).note).toBe("Not yours");
  await ana.click("Ask");

  expect(ana.messages()[0]).toMatchObject({ text: "Gone", history: [{ text: "Fares <today>" }] });
});

test("a command's answer is shown to its sender alone", async () => {
  app.command("/trip", ({ ack, command }) => ack(`Heard ${command.text}`));

  expect((await ana.command("Boston", { inChannel: true })).note).toBe("Heard Boston");
  expect(chat.slack.person("gil@example.com").messages()).toEqual([]);
});

test("people are looked up with their standing and locale", async () => {
  const found = await app.client.users.lookupByEmail({ email: "GIL@example.com" });
  const { user } = await app.client.users.info({
    user: found.user?.id ?? "",
    include_locale: true,
  });

  expect(user).toMatchObject({ is_restricted: true, locale: "en-US", tz: "America/Chicago" });
  await expect(app.client.users.lookupByEmail({ email: "no@example.com" })).rejects.toThrow(
    "users_not_found",
  );
  await expect(app.client.auth.test({ token: "xoxb-other" })).rejects.toThrow("invalid_auth");
});

test.each<[string, types.KnownBlock[]]>([
  ["51 blocks", Array.from({ length: 51 }, () => ({ type: "divider" }))],
  ["a long section", [{ type: "section", text: words("x".repeat(3001)) }]],
  ["an empty section", [{ type: "section", text: words("") }]],
  [
    "a long label",
    [{ type: "actions", elements: [{ type: "button", text: words("x".repeat(76)) }] }],
  ],
  [
    "a repeated block id",
    [
      { type: "divider", block_id: "a" },
      { type: "divider", block_id: "a" },
    ],
  ],
])("a message with %s is refused", async (_name, blocks) => {
  await expect(
    app.client.chat.postMessage({ channel: "C0AUDIT", text: "x", blocks }),
  ).rejects.toThrow("invalid_blocks");
});

test("a rate limit posts nothing, while a lost reply posts to the thread", async () => {
  const { ts = "" } = await app.client.chat.postMessage({ channel: "C0AUDIT", text: "Trip" });
  const reply = (text: string) =>
    app.client.chat.postMessage({ channel: "C0AUDIT", thread_ts: ts, text });

  chat.slack.fail({ on: "post", with: 429, retryAfterSeconds: 7 });
  await expect(reply("limited")).rejects.toMatchObject({ retryAfter: 7 });
  chat.slack.fail({ on: "chat.postMessage", with: "lostReply" });
  await expect(reply("lost")).rejects.toMatchObject({ code: "slack_webapi_request_error" });
  await reply("fine");

  expect(chat.slack.audit().map(({ text }) => text)).toEqual(["Trip\nlost\nfine"]);
});
