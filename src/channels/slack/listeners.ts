// Turns Slack's events, commands, clicks and forms into Inbox calls.
import { createHash, randomUUID } from "node:crypto";
import type { App, types, ViewResponseAction } from "@slack/bolt";
import type { z } from "zod";
import type { Log } from "../../travel/log.js";
import { ok } from "../replies.js";
import type { SideCalls } from "../side-calls.js";
import type { Reply, ClickAnswer, Inbox, TypedMessage } from "../../delivery/channel.js";
import { anyReply, type SlackApi } from "./api.js";
import type { RefreshHome } from "./home.js";
import { drawModal, drawNotice, HOME_FORM_CALLBACK_ID } from "./modal.js";
import { AS_TYPED, slackSender, type SlackCaches } from "./outbound.js";
import {
  clickSchema,
  commandSchema,
  eventSchema,
  homeOpenedSchema,
  submissionSchema,
  type Submission,
} from "./payloads.js";
import { mentionsIn, notificationText, typedText } from "./text.js";
import type { Workspace } from "./workspace.js";

export type ListenerPorts = SlackCaches & {
  workspace: Workspace;
  api: SlackApi;
  inbox: Inbox;
  sideCalls: SideCalls;
  refreshHome: RefreshHome;
  log: Log;
};

type Maybe = string | null | undefined;

/** Who sent a request and from where, which decides how a private note can reach them. */
type Origin = {
  userId: string;
  channelId: Maybe;
  responseUrl?: Maybe;
  threadTs?: Maybe;
  atHome?: boolean;
};

/** Every other subtype is a deletion, a bot or a notice from Slack. */
const TYPED_SUBTYPES = new Set(["file_share", "thread_broadcast", "me_message"]);

export function listen(app: App, ports: ListenerPorts): void {
  function read<Payload>(schema: z.ZodType<Payload>, body: unknown): Payload | null {
    const parsed = schema.safeParse(body);
    if (parsed.success) return parsed.data;
    const field = parsed.error.issues[0]?.path.slice(0, 2).join(".") ?? null;
    ports.log.warn({ field }, "Ignored a Slack request with a missing or unreadable field");
    return null;
  }
  const onEvent = async ({ body }: { body: unknown }): Promise<void> => {
    // Notices have no author, and are too common to log.
    const parsed = eventSchema.safeParse(body);
    if (parsed.success) await onMessage(parsed.data, ports);
  };

  app.event("message", onEvent);
  app.event("app_mention", onEvent);
  app.event("app_home_opened", async ({ body }) => {
    const opened = homeOpenedSchema.safeParse(body).data;
    if (opened && !isForeign(ports.workspace, opened.team_id)) ports.refreshHome(opened.event.user);
  });
  app.command("/trip", async ({ body, ack }) => {
    const command = read(commandSchema, body);
    const note = command && (await onCommand(command, ports));
    await ack(note ? { response_type: "ephemeral", ...drawNote(note) } : undefined);
  });
  app.action({ type: "block_actions" }, async ({ body, ack }) => {
    const click = read(clickSchema, body);
    if (click) await onClick(click, ports);
    await ack();
  });
  app.view({ type: "view_submission" }, async ({ body, ack }) => {
    const submission = read(submissionSchema, body);
    const response = submission && (await onSubmission(submission, ports));
    await (response ? ack(response) : ack());
  });
}

async function onMessage(body: z.infer<typeof eventSchema>, ports: ListenerPorts): Promise<void> {
  const { event } = body;
  if (event.bot_id || event.user === "USLACKBOT") return;
  if (event.subtype && !TYPED_SUBTYPES.has(event.subtype)) return;
  const direct = event.channel_type ? event.channel_type === "im" : event.channel.startsWith("D");
  if (direct !== (event.type === "message")) return;

  const origin = { userId: event.user, channelId: event.channel, threadTs: event.thread_ts };
  if (isForeign(ports.workspace, body.team_id, event.user_team)) {
    await tell(origin, ports.inbox.phrase("wrongOrganisation", null), ports);
    return;
  }
  if (direct) ports.directChannels.set(event.user, event.channel);
  // One edit can come in several events, so it is known by its own time.
  const editId = event.edited && `${event.ts}:${event.edited.ts}:${digest(event.text ?? "")}`;
  await ports.inbox.message({
    key: `slack:event:${editId ?? body.event_id ?? `${event.channel}:${event.ts ?? randomUUID()}`}`,
    editedAtMs: event.edited ? Math.round(Number(event.edited.ts) * 1000) || 0 : undefined,
    ...written(event.user, event.text, ports.workspace),
    messageId: event.ts ?? undefined,
    // The first message of a thread names itself.
    repliesTo: event.thread_ts && event.thread_ts !== event.ts ? [event.thread_ts] : undefined,
  });
  if (!direct && !event.edited)
    await tell(origin, ports.inbox.phrase("answeringInPrivate", null), ports);
}

function written(userId: string, markup: Maybe, { botUserId }: Workspace): TypedMessage {
  const mentions = mentionsIn(markup ?? "", botUserId).map((mention) => ({
    words: mention.words,
    person: slackSender(mention.userId),
  }));
  return { sender: slackSender(userId), text: typedText(markup ?? "", botUserId), mentions };
}

/** Resolves to a note that only the person who typed the command sees. */
async function onCommand(
  command: z.infer<typeof commandSchema>,
  ports: ListenerPorts,
): Promise<string | null> {
  if (isForeign(ports.workspace, command.team_id))
    return ports.inbox.phrase("wrongOrganisation", null);
  const origin = {
    userId: command.user_id,
    channelId: command.channel_id,
    responseUrl: command.response_url,
  };
  const typed = written(command.user_id, command.text, ports.workspace);
  const { sender, text } = typed;
  const key = `slack:command:${command.trigger_id ?? randomUUID()}`;
  const store = (): Promise<void> =>
    orApologise(ports.inbox.message({ key, ...typed }), origin, ports);

  if (text === "") {
    const { form, action } = await orApologise(ports.inbox.tripForm(sender), origin, ports);
    await ports.sideCalls.run("trip form", async () => {
      const opened = await openModal(command.trigger_id, drawModal(form, action), ports);
      // A trigger lasts three seconds. After that, the form is offered in a message instead.
      return opened.kind === "ok" ? opened : ok(await store());
    });
    return null;
  }
  await store();
  const inOurChat = command.channel_id === ports.directChannels.get(command.user_id);
  return inOurChat ? null : ports.inbox.phrase("answeringInPrivate", null);
}

async function onClick(click: z.infer<typeof clickSchema>, ports: ListenerPorts): Promise<void> {
  const [{ value: action, action_ts: clickedTs }] = click.actions;
  // Slack reports a click on a link too, although it has already opened it.
  if (typeof action !== "string") return;
  const atHome = click.view?.type === "home";
  const channelId = click.channel?.id ?? click.container?.channel_id;
  const messageTs = click.container?.message_ts ?? click.message?.ts ?? "";
  const on = channelId && messageTs ? { channel: channelId, ts: messageTs } : undefined;
  const origin = { atHome, userId: click.user.id, channelId, responseUrl: click.response_url };
  if (isForeign(ports.workspace, click.team?.id, click.user.team_id)) {
    await tell(origin, ports.inbox.phrase("wrongOrganisation", null), ports);
    return;
  }
  const delivery = clickedTs ?? click.trigger_id ?? randomUUID();
  const key = `slack:click:${click.user.id}:${messageTs}:${delivery}:${digest(action)}`;
  // The edit that a click causes can be sent before `inbox.click` returns.
  if (on && click.response_url) ports.responseUrls.remember(on, click.response_url);
  const answer = await orApologise(
    ports.inbox.click({ key, sender: slackSender(click.user.id), action, values: null, on }),
    origin,
    ports,
  );
  if (atHome) ports.refreshHome(click.user.id);
  switch (answer.kind) {
    case "accepted":
      // Delivery redraws the card. A redraw from here could land after a newer one and undo it.
      return;
    case "form":
      await ports.sideCalls.run("form", async () => {
        const opened = await openModal(
          click.trigger_id,
          drawModal(answer.form, answer.action, atHome),
          ports,
        );
        if (opened.kind !== "ok")
          await tell(origin, ports.inbox.phrase("couldNotSave", null), ports);
        return opened;
      });
      return;
    case "invalid":
    case "refused":
      // The URL goes to the note instead, and no edit follows from this click.
      if (on) ports.responseUrls.forget(on);
      await tell(origin, answer.note, ports);
  }
}

async function onSubmission(
  { team, user, view, trigger_id: triggerId }: Submission,
  ports: ListenerPorts,
): Promise<ViewResponseAction | null> {
  const action = view.private_metadata;
  const typed = Object.entries(view.state?.values ?? {})
    .map(([name, inputs]) => [name, Object.values(inputs)[0]?.trim() ?? ""] as const)
    .filter(([, value]) => value !== "");
  const delivery = `${view.id ?? triggerId ?? randomUUID()}:${view.hash ?? ""}`;
  const answer: ClickAnswer = isForeign(ports.workspace, team?.id, user.team_id)
    ? { kind: "refused", note: ports.inbox.phrase("wrongOrganisation", null) }
    : await ports.inbox.click({
        key: `slack:form:${user.id}:${delivery}:${digest(action)}`,
        sender: slackSender(user.id),
        action,
        values: Object.fromEntries(typed),
      });
  const fromHome = view.callback_id === HOME_FORM_CALLBACK_ID;
  switch (answer.kind) {
    case "accepted":
      if (fromHome) ports.refreshHome(user.id);
      return null;
    case "form":
      return { response_action: "update", view: drawModal(answer.form, answer.action, fromHome) };
    case "invalid":
      return { response_action: "errors", errors: placeErrors(answer, view) };
    case "refused":
      return {
        response_action: "update",
        view: drawNotice(view.title?.text ?? "Wayleave", answer.note),
      };
  }
}

/** Slack shows an error only under a field of the modal, so any other goes under the first. */
function placeErrors(
  answer: Extract<ClickAnswer, { kind: "invalid" }>,
  view: Submission["view"],
): Record<string, string> {
  const fields = view.blocks
    ? view.blocks.filter((block) => block.type === "input").map((block) => block.block_id ?? "")
    : [...Object.keys(view.state?.values ?? {}), ...Object.keys(answer.errors)];
  const errors = Object.entries(answer.errors);
  const placed = new Map<string, string>();
  for (const [name, message] of errors.length > 0 ? errors : [["", answer.note] as const]) {
    const field = fields.includes(name) ? name : (fields[0] ?? name);
    placed.set(field, `${placed.get(field) ?? ""} ${message}`.trim());
  }
  return Object.fromEntries(placed);
}

/** Within an Enterprise Grid a colleague's own team can differ, and `identify` judges them. */
function isForeign(workspace: Workspace, teamId: Maybe, userTeamId?: Maybe): boolean {
  const claimed = workspace.enterpriseId ? [teamId ?? userTeamId] : [teamId, userTeamId];
  return claimed.some((id) => id && id !== workspace.teamId);
}

/** Slack resends only events, so for anything else the person has to be told to try again. */
async function orApologise<Value>(
  storing: Promise<Value>,
  origin: Origin,
  ports: ListenerPorts,
): Promise<Value> {
  try {
    return await storing;
  } catch (error) {
    await tell(origin, ports.inbox.phrase("couldNotSave", null), ports);
    throw error;
  }
}

async function openModal(
  triggerId: Maybe,
  view: types.ModalView,
  ports: ListenerPorts,
): Promise<Reply<unknown>> {
  if (!triggerId) return { kind: "refused", code: "no_trigger" };
  return ports.api.call((client) => client.views.open({ trigger_id: triggerId, view }), anyReply);
}

async function tell(
  origin: Origin,
  note: string,
  { api, sideCalls }: ListenerPorts,
): Promise<void> {
  if (note === "") return;
  const message = drawNote(note);
  await sideCalls.run("note", async () => {
    if (origin.atHome) {
      // The Home tab has no place for a note, and an ephemeral message would notify nobody.
      const direct = { channel: origin.userId, ...message };
      return api.call((client) => client.chat.postMessage(direct), anyReply);
    }
    if (origin.responseUrl) {
      const body = { ...message, response_type: "ephemeral", replace_original: false };
      const responded = await api.respond(origin.responseUrl, body);
      if (responded.kind === "ok") return responded;
    }
    const place = {
      channel: origin.channelId ?? origin.userId,
      user: origin.userId,
      ...(origin.threadTs && { thread_ts: origin.threadTs }),
    };
    return api.call((client) => client.chat.postEphemeral({ ...place, ...message }), anyReply);
  });
}

function drawNote(note: string): { text: string } & typeof AS_TYPED {
  return { text: notificationText(note), ...AS_TYPED };
}

/** Gives clicks on two buttons different keys, even if their timestamps are the same. */
function digest(action: string): string {
  return createHash("sha256").update(action).digest("base64url").slice(0, 12);
}
