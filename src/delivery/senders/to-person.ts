// Reaching someone who did not start the conversation.
import { personAt, reach } from "../accounts.js";
import { loadAccount, type Account } from "../../store/people/accounts.js";
import type { Card } from "../../store/messages/cards.js";
import type { Person } from "../../store/people/people.js";
import type { View } from "../../messages/view.js";
import { formatterFor, type Formatter } from "../../messages/formatter.js";
import {
  destinationOf,
  NOTHING_NEW,
  redraw,
  send,
  type Delivered,
  type Mailroom,
} from "../send.js";

export type Errand = {
  draw: (format: Formatter) => View;
  keepAs?: { tripId: string; name: string };
  /** The post has been failing for a while, so another platform is worth a try. */
  overdue: boolean;
  /** Used for someone whose own platform has not said where they are. */
  timeZone?: string;
};

export function sendTo(
  mailroom: Mailroom,
  account: Account,
  { draw, keepAs, timeZone }: Errand,
): Promise<Delivered> {
  return send(mailroom, destinationOf(account), draw(formatterFor(account, timeZone)), keepAs);
}

/** Moves on to their next account when one refuses. */
export async function sendAnywhere(
  mailroom: Mailroom,
  person: Person,
  errand: Errand,
): Promise<Delivered> {
  const except: string[] = [];
  let failure: Delivered = { kind: "refused", code: "unreachable", unreachable: true };
  for (;;) {
    const {
      accounts: [account],
      unsure,
    } = await reach(mailroom.engine, person, { except });
    if (!account) return unsure ?? failure;
    const delivered = await sendTo(mailroom, account, errand);
    if (delivered.kind === "ok" || (delivered.kind === "retry" && !errand.overdue))
      return delivered;
    if (failure.kind !== "retry") failure = delivered;
    except.push(account.id);
  }
}

export async function sendToAdmin(
  mailroom: Mailroom,
  email: string,
  errand: Errand,
): Promise<Delivered> {
  const admin = await personAt(mailroom.engine, email);
  return admin ? sendAnywhere(mailroom, admin, errand) : { kind: "refused", code: "unknown_admin" };
}

/** Brings every copy of a card that went to a person up to date. Any copy's failure is the result. */
export async function redrawCopies(
  mailroom: Mailroom,
  copies: Card[],
  { draw, timeZone }: Errand,
): Promise<Delivered> {
  let delivered = NOTHING_NEW;
  for (const card of copies) {
    const account = await loadAccount(mailroom.engine.db, card.accountId ?? "");
    const result = account
      ? await redraw(mailroom, card, destinationOf(account), draw(formatterFor(account, timeZone)))
      : NOTHING_NEW;
    if (result.kind === "retry" || (delivered.kind === "ok" && result !== NOTHING_NEW))
      delivered = result;
  }
  return delivered;
}
