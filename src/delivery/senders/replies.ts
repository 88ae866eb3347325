// Replies to a typed message that name a trip or quote the writer, and so have something to look up.
import type { Formatter } from "../../messages/formatter.js";
import type { PostOf } from "../../messages/outbound.js";
import type { View } from "../../messages/view.js";
import { linesView, remarkView } from "../../messages/views/replies.js";
import { whichTripView } from "../../messages/views/which-trip.js";
import type { Account } from "../../store/people/accounts.js";
import { loadTrips } from "../../store/trips/trips.js";
import type { Delivered, Delivery } from "../post-or-edit.js";
import { loadTripViewData } from "../view-data/trip.js";
import { sendToAdmin } from "./to-person.js";

async function wordsBehind(
  { vault }: Delivery,
  digest: string | undefined,
): Promise<string | undefined> {
  if (digest === undefined) return undefined;
  const words = (await vault.open([digest])).get(digest);
  return typeof words === "string" ? words : "";
}

export async function remarkReply(
  delivery: Delivery,
  post: PostOf<"remark" | "tripRemark">,
  format: Formatter,
): Promise<View> {
  if (post.kind === "remark")
    return remarkView(post.remark, format, { quote: await wordsBehind(delivery, post.quote) });
  return remarkView(post.remark, format, {
    trip: delivery.results.trip?.snapshot.trip,
    hasDesk: delivery.admins.length + delivery.deskOn.length > 0,
  });
}

export async function whichTripReply(
  delivery: Delivery,
  { personId }: Account,
  { trips, question, unknown, moreCount }: PostOf<"whichTrip">,
  format: Formatter,
): Promise<View> {
  const stored = await loadTrips(delivery.db, trips);
  const data = await Promise.all(stored.map((trip) => loadTripViewData(delivery, trip)));
  const unknownName = await wordsBehind(delivery, unknown);
  return whichTripView(
    data,
    { question, unknownName, moreCount, readerId: personId ?? "" },
    format,
  );
}

export async function askForErasure(
  delivery: Delivery,
  { email, requesterId }: PostOf<"erasure">,
): Promise<Delivered> {
  const person = await delivery.people.get(requesterId);
  return sendToAdmin(delivery, email, {
    draw: (format) => linesView([format.replies.erasureWanted(person.name, person.email)], format),
  });
}
