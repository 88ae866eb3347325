// Sends one email. One about a trip is remembered as a card, so that the next one can follow it.
import type { Formatter } from "../../messages/formatter.js";
import type { View } from "../../messages/view.js";
import { asEmail } from "../../messages/views/email.js";
import type { Card } from "../../store/messages/cards.js";
import type { Person } from "../../store/people/people.js";
import { formatterOf } from "../accounts.js";
import type { Reply } from "../channel.js";
import { failedOn, SWITCHED_OFF, type Delivered, type Delivery } from "../post-or-edit.js";
import { keepSent } from "../sent-copies.js";
import { emailAccountOf, mailboxOf, mayBeEmailed } from "./mailboxes.js";
import type { Subject } from "./ports.js";

/** What its link opens. */
export type EmailPage = Subject & { untilMs: number; label: (format: Formatter) => string };

type Letter = {
  draw: (format: Formatter) => View;
  page: EmailPage | null;
  follows?: Card | undefined;
};

export type OutboundEmail = Letter & {
  page: { trip: string };
  cardName: string;
  /** Names what it tells them. It is kept as the card's digest. */
  stage: string;
};

export async function sendEmail(
  delivery: Delivery,
  person: Person,
  email: OutboundEmail,
): Promise<Delivered> {
  const sent = await emailTo(delivery, person, email);
  if (sent.kind !== "ok") return sent;
  const { page, cardName: name, stage: digest } = email;
  const { message, accountId } = sent.value;
  const card = { tripId: page.trip, name, accountId, message, digest, toldSeq: 0 };
  delivery.results.keepCard({ ...card, platform: "email" });
  return sent;
}

export async function emailTo(
  delivery: Delivery,
  person: Person,
  { draw, page, follows }: Letter,
): Promise<Reply<Pick<Card, "message" | "accountId" | "digest">>> {
  const { mailer } = delivery;
  if (!mailer) return SWITCHED_OFF;
  if (!(await mayBeEmailed(delivery, person)))
    return { kind: "refused", code: "unreachable", unreachable: true };
  const account = await emailAccountOf(delivery, person);
  const format = await formatterOf(delivery, account);
  const holder = { pageOf: person.id, mailbox: mailboxOf(delivery, person, account) };
  const linkTo = ({ untilMs, label, ...subject }: EmailPage) => ({
    label: label(format),
    url: mailer.linkTo({ ...holder, ...subject }, untilMs),
  });
  const reply = await mailer.send({
    to: { name: person.name === person.email ? "" : person.name, address: person.email },
    view: asEmail(draw(format), delivery.nowMs(), format),
    link: page && linkTo(page),
    language: format.language,
    follows: follows?.message,
  });
  if (reply.kind !== "ok") return failedOn("email", reply);

  delivery.hasPosted = true;
  const { message, payload } = reply.value;
  const reader = { personId: person.id, edit: false };
  const { digest } = keepSent(delivery, { platform: "email", message, payload }, reader);
  return { kind: "ok", value: { message, accountId: account.id, digest } };
}
