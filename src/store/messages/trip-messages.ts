// Which trip each message to or from a person is about, for when they reply to it or edit it.
import type { Sql } from "sql-template-tag";
import { insert } from "../db/atomic-write.js";
import type { Queryable } from "../db/database.js";

export type TripMessage = {
  accountId: string;
  messageId: string;
  tripId: string;
  /** The sealed text, if this message started the trip. */
  request: string | null;
  editedAt: Date | null;
};

export function keepTripMessage({
  request = null,
  editedAt = null,
  ...message
}: Pick<TripMessage, "accountId" | "messageId" | "tripId"> & Partial<TripMessage>): Sql[] {
  return insert("trip_message", [{ ...message, request, editedAt }], ["accountId", "messageId"]);
}

/** Only the account's own conversation is searched, so an id cannot lead to someone else's trip. */
export function tripMessages(
  db: Queryable,
  accountId: string,
  messageIds: string[],
): Promise<TripMessage[]> {
  return db.tripMessage.findMany({ where: { accountId, messageId: { in: messageIds } } });
}
