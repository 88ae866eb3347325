import {
  CardFactory,
  CloudAdapter,
  ConfigurationBotFrameworkAuthentication,
  MessageFactory,
  TeamsInfo,
  type TurnContext,
} from "botbuilder";
import express from "express";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { listenOnLoopback, type LoopbackServer } from "../../src/tools/demo/loopback.js";
import { adaptiveCardType, teamsIds } from "../../src/tools/demo/stand-ins/teams/tenant.js";
import { startStandIns, type ChatPerson, type StandIns } from "../support/stand-ins.js";

const cardSaying = (text: string) => ({
  type: "AdaptiveCard",
  version: "1.5",
  body: [
    { type: "RichTextBlock", inlines: [{ type: "TextRun", text }] },
    { type: "Input.Text", id: "comment", label: "Comment", isRequired: true },
  ],
  actions: [
    {
      type: "Action.Execute",
      title: "Decline",
      data: { trip: "7" },
      fallback: { type: "Action.Submit", data: { trip: "7" } },
    },
  ],
});
const messageSaying = (text: string) =>
  MessageFactory.attachment(CardFactory.adaptiveCard(cardSaying(text)));

let chat: StandIns;
let server: LoopbackServer;
let max: ChatPerson;
let turn: (context: TurnContext) => Promise<unknown>;

beforeEach(async () => {
  chat = await startStandIns({
    teams: [
      { email: "max@example.com", name: "Max Oduya", inTeam: true },
      { email: "gil@example.com", name: "Gil Guest", standing: "guest", inTeam: true },
      { email: "noa@example.com", name: "Noa Absent" },
    ],
  });
  // MSAL finds the managed identity's endpoint in the environment, and nowhere else.
  for (const [name, value] of Object.entries(chat.teams.env())) vi.stubEnv(name, value);
  const adapter = new CloudAdapter(new ConfigurationBotFrameworkAuthentication(chat.teams.env()));
  server = await listenOnLoopback(
    express().post("/api/messages", express.json(), (request, response) =>
      adapter.process(request, response, async (context) => {
        await turn(context);
      }),
    ),
  );
  chat.pointAt(server.url);
  max = chat.teams.person("max@example.com");
  turn = (context) => context.sendActivity(messageSaying("Approve this?"));
});

afterEach(() => Promise.all([server.close(), chat.close()]));

/** Runs `work` in a turn that Max starts, and gives its result or its error. */
async function inTurn(
  work: (context: TurnContext) => Promise<unknown>,
  inChannel = false,
): Promise<unknown> {
  let result: unknown;
  turn = async (context) => (result = await work(context).catch((error: unknown) => error));
  await max.say("hello", { inChannel });
  return result;
}

test("botbuilder accepts a signed message, and its card can be edited", async () => {
  await inTurn(async (context) => {
    const sent = await context.sendActivity(messageSaying("First"));
    await context.updateActivity({ ...messageSaying("Second"), id: sent?.id });
  });

  expect(max.messages()).toMatchObject([
    { text: "Second\nComment", history: [{ text: "First\nComment" }] },
  ]);
});

test.each(["missing", "wrong", "stale"] as const)(
  "botbuilder refuses a %s token",
  async (signature) => {
    vi.spyOn(console, "error").mockReturnValue();

    expect((await max.say("hello", { signature })).status).toBeGreaterThanOrEqual(400);
    expect(max.messages()).toEqual([]);
  },
);

test("a click carries the card's inputs, and the answer replaces the card", async () => {
  await max.say("hello");
  let received: unknown;
  turn = (context) => {
    received = context.activity.value;
    const body = { statusCode: 200, type: adaptiveCardType, value: cardSaying("Declined") };
    return context.sendActivity({ type: "invokeResponse", value: { status: 200, body } });
  };

  expect((await max.click("Decline")).errors).toEqual({ Comment: "Required" });
  await max.click("Decline", { values: { Comment: "Too dear" } });

  expect(received).toMatchObject({ action: { data: { trip: "7", comment: "Too dear" } } });
  expect(max.messages().map(({ text }) => text)).toEqual(["Declined\nComment"]);
});

test("an old client sends the fallback as a message with a value", async () => {
  await max.say("hello");
  turn = (context) =>
    context.sendActivity(`${context.activity.type} ${JSON.stringify(context.activity.value)}`);

  const { note } = await max.click("Decline", { values: { comment: "No" }, fallback: true });

  expect(note).toBe('message {"trip":"7","comment":"No"}');
});

test("an installation is announced twice, and a removal blocks later messages", async () => {
  const types: string[] = [];
  turn = async (context) => types.push(context.activity.type);
  await max.install();
  expect(types.toSorted()).toEqual(["conversationUpdate", "installationUpdate"]);

  let refusal: unknown;
  turn = (context) => context.sendActivity("Wait").catch((error: unknown) => (refusal = error));
  await max.uninstall();
  expect(refusal).toMatchObject({ statusCode: 403 });
});

test("a team's members come with their addresses and roles", async () => {
  const page = await inTurn((context) => TeamsInfo.getPagedMembers(context), true);

  expect(page).toMatchObject({
    members: [
      { email: "max@example.com", userRole: "user" },
      { email: "gil@example.com", userRole: "guest" },
    ],
  });
  expect(
    await inTurn((context) => TeamsInfo.getMember(context, context.activity.from.id)),
  ).toMatchObject({
    userPrincipalName: "max@example.com",
    tenantId: teamsIds.tenant,
  });
});

test("someone without the app cannot be written to", async () => {
  const noa = chat.teams.standIn.tenant.users.find(({ email }) => email === "noa@example.com");

  const refusal = await inTurn(({ adapter, activity }) => {
    const parameters = {
      isGroup: false,
      bot: activity.recipient,
      members: [{ id: noa?.id ?? "", name: "" }],
      tenantId: teamsIds.tenant,
      channelData: {},
    };
    return adapter.createConversationAsync(
      teamsIds.app,
      "msteams",
      activity.serviceUrl,
      "",
      parameters,
      async () => {},
    );
  });

  expect(refusal).toMatchObject({ statusCode: 403, code: "ForbiddenOperationException" });
});

test("a channel post starts a thread that takes replies", async () => {
  await inTurn(async (context) => {
    const root = MessageFactory.text("Trip");
    const [thread] = await TeamsInfo.sendMessageToTeamsChannel(
      context,
      { ...context.activity, ...root },
      teamsIds.auditChannel,
      teamsIds.app,
    );
    await context.adapter.continueConversationAsync(teamsIds.app, thread, async (next) => {
      await next.sendActivity("Booked");
    });
  });

  expect(chat.teams.audit().map(({ text }) => text)).toEqual(["Trip\nBooked"]);
});

test("a card over 100 KB is refused", async () => {
  const refusal = await inTurn((context) =>
    context.sendActivity(messageSaying("x".repeat(52_000))),
  );

  expect(refusal).toMatchObject({ statusCode: 413 });
});
