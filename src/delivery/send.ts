// Sending a message, and keeping a card up to date, on whichever platform it belongs to.
import type { Language } from "../travel/language.js";
import { createHash } from "node:crypto";
import type { Sent } from "./outbox.js";
import type { Engine, Refusal } from "../engine/engine.js";
import type { Post } from "../messages/outbound.js";
import { keepSent } from "./sent-copies.js";
import type { Platform } from "../people/account.js";
import { setReachable, type Account } from "../store/people/accounts.js";
import type { Card } from "../store/messages/cards.js";
import { noteShown } from "../store/messages/last-shown.js";
import type { Person } from "../store/people/people.js";
import type { Failure } from "../channels/calls.js";
import type { Call, ChatPlatform, Recipient } from "./channel.js";
import type { View } from "../messages/view.js";

export type PostOffice = {
  engine: Engine;
  platforms: Map<Platform, ChatPlatform>;
  auditChannels: Record<Platform, string | null>;
  deskChannels: Record<Platform, string | null>;
  deskLanguage: Language;
  /** Into the console. Null for someone who may not use it. */
  signInLink?: (person: Person) => Promise<string | null>;
  /** To a person's own data. Null without a public address. */
  ownDataLink?: (person: Person) => string | null;
};

/** The post office, at work on one post. */
export type Mailroom = PostOffice & { post: Post };

export type Destination = {
  platform: Platform;
  to: Recipient;
  accountId: string | null;
  personId: string | null;
};
export type Delivered = Call<Sent>;

export const NOTHING_NEW: Delivered = { kind: "ok", value: null };
export const SWITCHED_OFF: Refusal = {
  kind: "refused",
  code: "platform_not_configured",
  unreachable: true,
};

export function isUnreachable(delivered: Delivered): boolean {
  return delivered.kind === "refused" && delivered.unreachable === true;
}

export function failedOn(platform: Platform, failure: Failure): Failure {
  return failure.kind === "retry" ? { ...failure, platform } : failure;
}

export function destinationOf({ id, platform, address, personId }: Account): Destination {
  return { platform, to: { kind: "person", address }, accountId: id, personId };
}

/** Undefined for a post that leaves the same trip in view. */
function tripInView(post: Post): string | null | undefined {
  if (post.kind === "overview") return null;
  return ("tripId" in post && post.tripId) || undefined;
}

/** With `keepAs`, the message becomes that card of the trip. */
export async function send(
  { engine, platforms, post }: Mailroom,
  { platform, to, accountId, personId }: Destination,
  view: View,
  keepAs?: Pick<Card, "tripId" | "name">,
): Promise<Delivered> {
  // Noted first, since a message can be on show although its reply is late or lost.
  const tripId = tripInView(post);
  if (accountId) await noteShown(engine.db, accountId, { tripId });
  const reply = (await platforms.get(platform)?.post(to, view)) ?? SWITCHED_OFF;
  const takesYes = reply.kind === "ok" && post.kind === "status" && !post.buttonOnly;
  const statusAtMs = takesYes ? engine.nowMs() : null;
  if (accountId) await noteShown(engine.db, accountId, { tripId, statusAtMs });
  if (reply.kind === "refused" && reply.unreachable && reply !== SWITCHED_OFF) {
    // A channel is the admins' to mend, so its posts wait. A person may never come back.
    if (to.kind !== "person") {
      const cause = post.kind === "audit" ? "audit_channel" : "desk_channel";
      return { kind: "retry", code: reply.code, retryAfterMs: null, platform, cause };
    }
    if (accountId) await setReachable(engine.db, accountId, false);
  }
  if (reply.kind !== "ok") return failedOn(platform, reply);
  const { message, payload } = reply.value;
  const card = keepAs && {
    tripId: keepAs.tripId,
    name: keepAs.name,
    platform,
    accountId,
    message,
    digest: digestOf(view),
    toldSeq: 0,
  };
  const copy = { platform, message, payload };
  return { kind: "ok", value: await keepSent(engine, post, copy, { personId, edit: false, card }) };
}

/** Changes a message. With `card`, that is what the card now shows. */
export async function edit(
  { engine, platforms, post }: Mailroom,
  { platform, message }: Pick<Card, "platform" | "message">,
  view: View,
  { personId, card }: { personId: string | null; card?: Card },
): Promise<Delivered> {
  const reply = (await platforms.get(platform)?.update(message, view)) ?? SWITCHED_OFF;
  if (reply.kind !== "ok") return failedOn(platform, reply);
  const copy = { platform, message, payload: reply.value.payload };
  return { kind: "ok", value: await keepSent(engine, post, copy, { personId, edit: true, card }) };
}

/** A card that someone has deleted is posted again. */
export async function redraw(
  mailroom: Mailroom,
  card: Card,
  destination: Destination,
  view: View,
): Promise<Delivered> {
  const digest = digestOf(view);
  if (digest === card.digest) return NOTHING_NEW;
  const { personId } = destination;
  const edited = await edit(mailroom, card, view, { personId, card: { ...card, digest } });
  return edited.kind === "refused" ? send(mailroom, destination, view, card) : edited;
}

function digestOf(view: View): string {
  return createHash("sha256").update(JSON.stringify(view)).digest("base64url");
}
