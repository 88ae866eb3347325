// The `emulate` package plays Slack's Web API, and holds Wayleave to its manifest's scopes. It sends
// no events or clicks, so those are signed and posted here, from the messages that it holds.
import { createHmac, randomUUID } from "node:crypto";
import { createEmulator } from "emulate";
import express from "express";
import { expect, onTestFinished, vi } from "vitest";
import { slackScopes } from "../../src/app/init/manifests.js";
import { listenOnLoopback } from "../../src/tools/demo/loopback.js";
import type { SlackBlock } from "../../src/tools/demo/stand-ins/slack/block-kit.js";
import { buttonsOf, inputsOf } from "../../src/tools/demo/stand-ins/slack/reading.js";
import { freePort } from "../support/postgres.js";
import { linesOf } from "../support/stand-ins/slack-surface.js";
import type { RosterEntry } from "../support/stand-ins.js";
import type { Json } from "../support/supplier-server.js";

const BOT = {
  token: "xoxb-emulated",
  user_id: "U0WAYLEAVE",
  bot_id: "B0WAYLEAVE",
  app_id: "A0WAYLEAVE",
};
const USER_TOKEN = "xoxp-emulated";
const SIGNING_SECRET = "emulated-signing-secret";
/** Someone who is only in Teams is not found, and a busy machine can miss a trigger. */
const ORDINARY_ERRORS = ["users_not_found", "expired_trigger_id"];
const PATIENCE = { timeout: 60_000, interval: 100 };

type Message = { ts: string; text: string; blocks?: SlackBlock[]; thread_ts?: string };

const textOf = ({ text, blocks }: Message): string => blocks?.flatMap(linesOf).join("\n") ?? text;

function seedFor({ name, email }: RosterEntry) {
  const app = { client_id: "1.1", client_secret: "unused", name: "Wayleave", redirect_uris: [] };
  return {
    strict_scopes: true,
    users: [{ name: "person", real_name: name, email }],
    oauth_apps: [{ ...app, app_id: BOT.app_id, bot_id: BOT.bot_id, bot_user_id: BOT.user_id }],
    tokens: [
      { ...BOT, type: "bot", scopes: slackScopes() },
      { token: USER_TOKEN, type: "user", user: "person" },
    ],
  };
}

/** Passes Wayleave's calls on, and keeps the answers: the emulator has no way to read a modal back. */
async function startRecorder(emulatorUrl: string) {
  const calls: { method: string; answer: Json }[] = [];
  const server = await listenOnLoopback(
    express().post(
      "/api/:method",
      express.text({ type: "*/*", limit: "1mb" }),
      async (request, response) => {
        const headers = {
          authorization: request.get("authorization") ?? "",
          "content-type": request.get("content-type") ?? "",
        };
        const passedOn = await fetch(emulatorUrl + request.path, {
          method: "POST",
          headers,
          body: request.body,
        });
        const answer = await passedOn.json();
        calls.push({ method: request.params.method, answer });
        response.status(passedOn.status).json(answer);
      },
    ),
  );
  onTestFinished(() => server.close());
  return { url: server.url, calls };
}

/** A workspace with the app installed, a private audit channel, and one person, who acts. */
export async function startSlackEmulator(person: RosterEntry, wayleaveUrl: string) {
  const seed = { slack: seedFor(person) };
  const emulator = await createEmulator({ service: "slack", port: await freePort(), seed });
  onTestFinished(() => emulator.close());
  const recorder = await startRecorder(emulator.url);

  async function api(method: string, fields = {}, token = USER_TOKEN): Promise<Json> {
    const response = await fetch(`${emulator.url}/api/${method}`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}` },
      body: new URLSearchParams(fields),
    });
    const answer = await response.json();
    expect(answer, method).toMatchObject({ ok: true });
    return answer;
  }

  const { user_id: userId, team_id: teamId } = await api("auth.test");
  const channel = (await api("conversations.open", { users: BOT.user_id })).channel.id;
  const audit = (await api("conversations.create", { name: "audit", is_private: true })).channel.id;
  await api("conversations.invite", { channel: audit, users: BOT.user_id });

  async function post(contentType: string, body: string): Promise<void> {
    const seconds = Math.floor(Date.now() / 1000);
    const digest = createHmac("sha256", SIGNING_SECRET)
      .update(`v0:${seconds}:${body}`)
      .digest("hex");
    const response = await fetch(`${wayleaveUrl}/slack/events`, {
      method: "POST",
      headers: {
        "content-type": contentType,
        "x-slack-request-timestamp": String(seconds),
        "x-slack-signature": `v0=${digest}`,
      },
      body,
    });
    // A body would be a form's complaint.
    expect([response.status, await response.text()]).toEqual([200, ""]);
  }

  async function interact(fields: object): Promise<void> {
    const { trigger_id } = await api("views.generateTriggerId", { user_id: userId }, BOT.token);
    const from = { user: { id: userId, team_id: teamId }, team: { id: teamId }, trigger_id };
    const form = new URLSearchParams({ payload: JSON.stringify({ ...from, ...fields }) });
    await post("application/x-www-form-urlencoded", form.toString());
  }

  /** Waits for the newest message from Wayleave that matches. */
  function find(pattern: RegExp): Promise<Message> {
    return vi.waitFor(async () => {
      const messages: Message[] = (await api("conversations.history", { channel })).messages;
      const found = messages.find((message) => pattern.test(textOf(message)));
      if (found) return found;
      throw new Error(`No message matches ${pattern}:\n${messages.map(textOf).join("\n---\n")}`);
    }, PATIENCE);
  }

  /** Presses the first button whose label starts so, in the message that matches. */
  async function click(label: string, on: RegExp): Promise<void> {
    const message = await find(on);
    const button = (message.blocks ?? [])
      .flatMap((block) => buttonsOf(block).map((each) => ({ ...each, block_id: block.block_id })))
      .find(({ text }) => text.text.startsWith(label));
    expect(button, `${label} in:\n${textOf(message)}`).toBeDefined();
    await interact({
      type: "block_actions",
      container: { type: "message", channel_id: channel, message_ts: message.ts },
      channel: { id: channel },
      message,
      actions: [{ ...button, action_ts: String(Date.now() / 1000) }],
    });
  }

  /** A trigger lasts three seconds. If a busy machine misses that, the person presses again. */
  async function openModal(label: string, on: RegExp): Promise<Json> {
    const before = recorder.calls.length;
    await click(label, on);
    const { answer } = await vi.waitUntil(
      () => recorder.calls.slice(before).find(({ method }) => method === "views.open"),
      PATIENCE,
    );
    if (answer.error === "expired_trigger_id") return openModal(label, on);
    expect(answer).toMatchObject({ ok: true });
    return answer.view;
  }

  return {
    env: {
      SLACK_API_URL: `${recorder.url}/api/`,
      SLACK_BOT_TOKEN: BOT.token,
      SLACK_SIGNING_SECRET: SIGNING_SECRET,
      SLACK_AUDIT_CHANNEL: audit,
    },
    click,
    read: async (pattern: RegExp) => textOf(await find(pattern)),

    async say(text: string): Promise<void> {
      const { message } = await api("chat.postMessage", { channel, text });
      const event = { ...message, channel, channel_type: "im" };
      const envelope = { type: "event_callback", team_id: teamId, event_id: randomUUID(), event };
      await post("application/json", JSON.stringify(envelope));
    },

    /** Presses a button that opens a modal, types into its text fields, and submits it. */
    async fillIn(label: string, on: RegExp, typed: Record<string, string>): Promise<void> {
      const view = await openModal(label, on);
      const values = inputsOf(view.blocks).map(({ block_id: id, element }) => [
        id,
        { [element.action_id!]: { type: element.type, value: typed[id] ?? null } },
      ]);
      const state = { values: Object.fromEntries(values) };
      await interact({ type: "view_submission", view: { ...view, state } });
    },

    /** Each thread in the audit channel, as one text. */
    async auditThreads(): Promise<string[]> {
      const roots: Message[] = (await api("conversations.history", { channel: audit })).messages;
      const threadOf = async ({ ts }: Message): Promise<string> =>
        (await api("conversations.replies", { channel: audit, ts })).messages
          .map(textOf)
          .join("\n");
      return Promise.all(roots.map(threadOf));
    },

    /** Wayleave's calls that the emulator refused, as "method: error". */
    errors: (): string[] =>
      recorder.calls
        .filter(({ answer }) => !answer.ok && !ORDINARY_ERRORS.includes(answer.error))
        .map(({ method, answer }) => `${method}: ${answer.error}`),
  };
}
