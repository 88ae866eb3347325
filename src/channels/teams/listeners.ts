// Turns Teams' verified activities into Inbox calls.
import { z } from "zod";
import type { Address, Sender } from "../../people/account.js";
import { errorFields, type Log } from "../../travel/log.js";
import type { SideCalls } from "../side-calls.js";
import { buttonsOf } from "../../messages/fitting.js";
import type { ClickAnswer, Inbox } from "../../delivery/channel.js";
import type { Form, View } from "../../messages/view.js";
import {
  installationChange,
  isEdit,
  isFromTenant,
  isPersonal,
  keyOf,
  senderOf,
  typedIn,
  type Activity,
} from "./activity.js";
import {
  CARD_TYPE,
  drawCard,
  drawNote,
  drawTeamsMessage,
  type Card,
  type TeamsMessage,
} from "./cards.js";
import { readClick, type CardClick } from "./controls.js";
import { consentSchema, fileCard, upload } from "./files.js";
import type { Installations } from "./installations.js";
import type { Messenger } from "./outbound.js";

export type ListenerPorts = {
  tenantId: string;
  messenger: Messenger;
  installations: Installations;
  inbox: Inbox;
  sideCalls: SideCalls;
  log: Log;
};

export type HttpAnswer = { status: number; body?: object };

/** What the person who pressed a button sees at once: new content for the card, or a note. */
type Feedback = { card: Card } | { note: string };

const invokeSchema = z.object({
  action: z.object({ data: z.unknown() }),
  trigger: z.string().nullish(),
});

const DONE = { status: 200 };

export async function onActivity(activity: Activity, ports: ListenerPorts): Promise<HttpAnswer> {
  const sender = senderOf(activity);
  const say = (phrase: Parameters<Inbox["phrase"]>[0]): string =>
    ports.inbox.phrase(phrase, sender?.locale ?? null);
  const typedBy = activity.type === "message" || isEdit(activity) ? sender : null;

  if (!isFromTenant(activity, ports.tenantId)) {
    if (activity.type === "invoke") return invokeAnswer({ note: say("wrongOrganisation") });
    if (typedBy) await tell(typedBy, say("wrongOrganisation"), ports);
    return DONE;
  }
  try {
    return await accept(activity, sender, ports);
  } catch (error) {
    ports.log.error(
      errorFields(error),
      "A Teams request was not stored, so it was not acknowledged",
    );
    if (typedBy) await tell(typedBy, say("couldNotSave"), ports);
    if (activity.type !== "invoke") return { status: 500 };
    const value = { code: "NotStored", message: say("couldNotSave") };
    return {
      status: 500,
      body: { statusCode: 500, type: "application/vnd.microsoft.error", value },
    };
  }
}

async function accept(
  activity: Activity,
  sender: Sender | null,
  ports: ListenerPorts,
): Promise<HttpAnswer> {
  const installed = installationChange(activity);
  const teamId = activity.channelData?.team?.id;
  await ports.installations.note(
    activity.serviceUrl,
    teamId ? { id: teamId, installed: installed ?? true } : null,
  );
  if (!sender) return DONE;
  const key = keyOf(activity);

  if (activity.type === "invoke" && activity.name === "fileConsent/invoke") {
    await onFileConsent(activity, sender, ports);
    return DONE;
  }
  if (activity.type === "invoke") {
    const invoke = invokeSchema.safeParse(activity.value).data;
    const click = readClick(invoke?.action.data);
    // Teams refreshes cards by itself, and that must not count as a click.
    if (activity.name !== "adaptiveCard/action" || invoke?.trigger === "automatic" || !click) {
      return { status: 501 };
    }
    return invokeAnswer(await onClick(click, activity, sender, ports));
  }
  if (activity.type === "message" || isEdit(activity)) {
    const click = readClick(activity.value);
    if (click) await onClick(click, activity, sender, ports);
    else if (activity.text || !activity.value) {
      await ports.inbox.message({ key, ...typedIn(activity, sender) });
    }
  } else if (installed !== null && isPersonal(activity)) {
    await ports.inbox.presence({ key, sender, installed });
  }
  return DONE;
}

async function onClick(
  click: CardClick,
  activity: Activity,
  sender: Sender,
  ports: ListenerPorts,
): Promise<Feedback> {
  const { action, values } = click;
  const on = isPersonal(activity) && !click.onFormCard ? clickedMessage(activity) : undefined;
  const answer = await ports.inbox.click({ key: keyOf(activity), sender, action, values, on });

  const objection = objectionIn(answer, click);
  if (objection !== null) {
    // `Action.Submit` has no answer of its own to carry a note.
    if (activity.type === "message") await tell(sender, objection, ports);
    return { note: objection };
  }
  // A view is drawn for the person who clicked, and others may see the answer to a shared card.
  const view = "view" in answer && isPersonal(activity) ? answer.view : null;
  if (click.onFormCard) {
    const next =
      answer.kind === "form" ? formCard(answer.form, answer.action) : doneCard(answer.note || "✓");
    await redraw(activity, next, ports);
    return { card: next.attachments[0].content };
  }
  if (answer.kind === "form" && !(view && holds(view, answer.form))) {
    // A card of its own, because delivery may redraw the clicked one while the person is typing.
    const message = formCard(answer.form, answer.action);
    await ports.sideCalls.run("form", () =>
      ports.messenger.post({ kind: "person", address: sender.address }, message),
    );
    if (!isPersonal(activity))
      return { note: ports.inbox.phrase("answeringInPrivate", sender.locale) };
  }
  return view ? { card: drawCard(view) } : { note: answer.note };
}

/** A file that is declined needs no answer. */
async function onFileConsent(
  activity: Activity,
  sender: Sender,
  ports: ListenerPorts,
): Promise<void> {
  const { context, uploadInfo } = consentSchema.safeParse(activity.value).data ?? {};
  if (!context || !uploadInfo) return;
  const { file, failure } = await ports.inbox.file({ key: keyOf(activity), sender, ...context });
  if (!file) return tell(sender, failure, ports);
  await ports.sideCalls.run("file", async () => {
    const uploaded = await upload(file, uploadInfo, activity.serviceUrl);
    const message = uploaded.kind === "ok" ? fileCard(uploadInfo) : drawNote(failure);
    const told = await ports.messenger.post({ kind: "person", address: sender.address }, message);
    return uploaded.kind === "ok" ? told : uploaded;
  });
}

/** Why the click was not taken, if it was not. The card and what was typed into it then stay. */
function objectionIn(answer: ClickAnswer, click: CardClick): string | null {
  switch (answer.kind) {
    case "accepted":
      return null;
    case "refused":
      return answer.note;
    case "invalid":
      return [...new Set([answer.note, ...Object.values(answer.errors)])].join(" ").trim();
    case "form": {
      const alreadyShown =
        answer.view === null &&
        answer.action === click.action &&
        answer.form.fields.every((field) => click.fields.includes(field.name));
      return alreadyShown ? answer.note : null;
    }
  }
}

function holds(view: View, form: Form): boolean {
  const shown = view.blocks.flatMap(buttonsOf).flatMap((button) => button.form?.fields ?? []);
  return form.fields.every((field) => shown.some(({ name }) => name === field.name));
}

function formCard(form: Form, action: string): TeamsMessage {
  const view: View = {
    summary: form.title,
    blocks: [
      { kind: "heading", text: form.title },
      { kind: "text", text: form.intro ?? "" },
      { kind: "buttons", buttons: [{ label: form.submitLabel, action, style: "primary", form }] },
    ],
  };
  return drawTeamsMessage(view, true);
}

function clickedMessage({ serviceUrl, conversation, replyToId }: Activity): Address | undefined {
  if (!replyToId) return undefined;
  return { serviceUrl, conversationId: conversation.id, activityId: replyToId };
}

/** An invoke's answer changes only what one client shows, so the message itself is updated too. */
async function redraw(
  activity: Activity,
  message: TeamsMessage,
  ports: ListenerPorts,
): Promise<void> {
  const address = clickedMessage(activity);
  if (address) await ports.sideCalls.run("redraw", () => ports.messenger.update(address, message));
}

async function tell(sender: Sender, note: string, ports: ListenerPorts): Promise<void> {
  if (note === "") return;
  const message = drawNote(note);
  await ports.sideCalls.run("note", () =>
    ports.messenger.post({ kind: "person", address: sender.address }, message),
  );
}

/** Replaces a form that has been sent, so that what was typed does not stay on show. */
function doneCard(note: string): TeamsMessage {
  return drawTeamsMessage({
    summary: note,
    blocks: [{ kind: "text", text: note, tone: "subtle" }],
  });
}

function invokeAnswer(feedback: Feedback): HttpAnswer {
  const body =
    "card" in feedback
      ? { type: CARD_TYPE, value: feedback.card }
      : { type: "application/vnd.microsoft.activity.message", value: drawNote(feedback.note).text };
  return { status: 200, body: { statusCode: 200, ...body } };
}
