// What the travel desk and the admins are sent.
import { requireTrip } from "../../engine/apply.js";
import { commit } from "../../engine/commit.js";
import { toAdmins } from "../../engine/effects.js";
import type { PostOf } from "../../messages/outbound.js";
import { loadTripViewData } from "../trip-view-data.js";
import { detailsFor } from "../../store/people/passenger-details.js";
import { timeZoneOf } from "../accounts.js";
import { loadAccount } from "../../store/people/accounts.js";
import { loadCards } from "../../store/messages/cards.js";
import { openKeyValueStore } from "../../store/key-value.js";
import { loadPerson } from "../../store/people/people.js";
import { HOUR_MS } from "../../travel/dates.js";
import { alertView } from "../../messages/views/admins.js";
import { passengerView, taskView } from "../../messages/views/travel-desk.js";
import { formatterIn } from "../../messages/formatter.js";
import { redrawCopies, sendTo, sendToAdmin, type Errand } from "./to-person.js";
import {
  NOTHING_NEW,
  redraw,
  send,
  type Delivered,
  type Destination,
  type Mailroom,
} from "../send.js";

/** An empty balance or a spent cap hits every trip, and is one piece of news. */
const QUIET_MS = 6 * HOUR_MS;

export async function tellAdmin(
  mailroom: Mailroom,
  { tripId, alert, email }: PostOf<"alert">,
  overdue: boolean,
): Promise<Delivered> {
  const { engine } = mailroom;
  const data = await loadTripViewData(engine, await requireTrip(engine, tripId));
  const memos = openKeyValueStore(engine.db, "alerted");
  const key =
    alert === "account" || alert === "over_cap" ? `${alert}:${engine.admins.indexOf(email)}` : null;
  if (key && engine.nowMs() - Number(await memos.get(key)) < QUIET_MS) return NOTHING_NEW;
  const delivered = await sendToAdmin(mailroom, email, {
    draw: (format) => alertView(alert, data, format),
    overdue,
  });
  if (key && delivered.kind === "ok") await memos.set(key, engine.nowMs());
  return delivered;
}

export async function tellDesk(
  mailroom: Mailroom,
  { tripId, taskId, platform, email }: PostOf<"task">,
  overdue: boolean,
): Promise<Delivered> {
  const { engine } = mailroom;
  const data = await loadTripViewData(engine, await requireTrip(engine, tripId));
  const task = data.trip.tasks.find(({ id }) => id === taskId);
  if (!task) return NOTHING_NEW;
  const timeZone = await timeZoneOf(engine, [data.trip.requesterId]);
  const keepAs = {
    tripId,
    name: `task:${taskId}:${platform ?? engine.admins.indexOf(email ?? "")}`,
  };
  const copies = await loadCards(engine.db, tripId, keepAs.name);
  if (copies.length === 0 && task.outcome) return NOTHING_NEW;

  const channelId = platform && mailroom.deskChannels[platform];
  if (platform && channelId) {
    const channel: Destination = {
      platform,
      to: { kind: "channel", channelId },
      accountId: null,
      personId: null,
    };
    const view = taskView(data, task, formatterIn(mailroom.deskLanguage, null, timeZone));
    return copies[0]
      ? redraw(mailroom, copies[0], channel, view)
      : send(mailroom, channel, view, keepAs);
  }
  if (platform) {
    // The channel was taken out of the settings while this waited, so the admins are the desk.
    await commit(engine, {
      posts: toAdmins(engine, (admin) => ({ kind: "task", tripId, taskId, email: admin })),
    });
    return NOTHING_NEW;
  }
  const errand: Errand = {
    draw: (format) => taskView(data, task, format),
    keepAs,
    timeZone,
    overdue,
  };
  return copies.length > 0
    ? redrawCopies(mailroom, copies, errand)
    : sendToAdmin(mailroom, email ?? "", errand);
}

export async function tellAgent(
  mailroom: Mailroom,
  { tripId, accountId }: PostOf<"passenger">,
): Promise<Delivered> {
  const { engine } = mailroom;
  const data = await loadTripViewData(engine, await requireTrip(engine, tripId));
  const traveller = await loadPerson(engine.db, data.trip.travellerId);
  const details = { ...detailsFor(engine, traveller, []), email: traveller.email };
  const account = await loadAccount(engine.db, accountId);
  if (!account) return { kind: "refused", code: "unknown_account" };
  return sendTo(mailroom, account, {
    draw: (format) => passengerView(data, details, format),
    overdue: false,
  });
}
