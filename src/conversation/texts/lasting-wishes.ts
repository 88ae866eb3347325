// "Always aisle" is kept in its writer's profile, whether or not a trip is open.
import type { Member } from "../../delivery/accounts.js";
import type { Writes } from "../../engine/commit.js";
import type { ReadResult } from "../../language/reader.js";
import { toConversation, type Outgoing } from "../../messages/outbound.js";
import type { Cipher } from "../../store/db/cipher.js";
import { lastingWishesOf, saveLastingWishes } from "../../store/people/lasting-wishes.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import { isRevisable } from "../../trip/request/changeable.js";
import {
  changesProfile,
  isOnlyForProfile,
  MAX_LASTING_WISHES,
  profileAfter,
} from "../../trip/wishes/lasting.js";
import type { Command } from "./interpret/commands.js";

type Said = { member: Member; reading?: ReadResult; current: StoredTrip | null };

/** `isAll` when the message asks nothing more, so that no trip is started or changed by it. */
type ProfileChange = { post: Outgoing; writes: Writes; isAll: boolean };

export function profileChangeIn(
  cipher: Cipher,
  { member: { id: accountId, person }, reading, current }: Said,
  command: Command,
): ProfileChange | null {
  const isWish =
    command.kind === "wish" || (command.kind === "remark" && command.remark === "cannot_change");
  if (!isWish || reading?.proposal.kind !== "trip") return null;
  const { wishes } = reading.proposal;
  const snapshot = "startsTrip" in command && command.startsTrip ? undefined : current?.snapshot;
  const open = snapshot && isRevisable(snapshot) && !snapshot.trip.bookingBeforeChange && snapshot;
  // On a colleague's trip they are about the colleague, whose profile is their own.
  const isForAnother = wishes.forWhom ?? (open && open.trip.travellerId !== person.id);
  if (!changesProfile(wishes) || isForAnother) return null;

  const profile = profileAfter(lastingWishesOf(person, cipher), wishes);
  const news = profile.length > MAX_LASTING_WISHES ? "full" : "saved";
  return {
    post: toConversation({ kind: "preferences", accountId, news }),
    writes:
      news === "saved" ? { also: (tx) => saveLastingWishes(tx, cipher, person, profile) } : {},
    isAll: isOnlyForProfile(wishes) && !open,
  };
}

/** Shown beside the profile's form, to someone who has any. */
export function preferencePosts(cipher: Cipher, { id: accountId, person }: Member): Outgoing[] {
  const hasSome = lastingWishesOf(person, cipher).length > 0;
  return hasSome ? [toConversation({ kind: "preferences", accountId })] : [];
}
