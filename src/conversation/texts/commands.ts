// What a typed message can lead to.
import type { ReadResult } from "../../language/reader.js";
import type { LastShown } from "../../store/messages/last-shown.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import type { Proposal, ReadingContext } from "../../travel/proposal.js";
import type { TravellerEvent } from "../../trip/events.js";
import type { EventOf } from "../../trip/setup.js";
import type { Engine } from "../../engine/engine.js";
import type { Member } from "../../delivery/accounts.js";
import type { FormName, Remark } from "../../messages/outbound.js";
import { sealFor } from "../../engine/shopping/choices.js";

export type Move =
  /** `otherwise` is said if the machine refuses the event. */
  | {
      kind: "event";
      trip: StoredTrip;
      event: TravellerEvent;
      otherwise: Remark;
      remarks?: Remark[];
    }
  | { kind: "remark"; remark: Remark }
  | { kind: "form"; form: FormName; tripId: string | null }
  /** Shows this trip's message again. */
  | { kind: "status"; trip: StoredTrip | null; remark: Remark }
  | { kind: "overview"; remark?: Remark }
  | { kind: "console" | "ownData" }
  | { kind: "startOver" }
  | { kind: "return" }
  | { kind: "policy"; question: Extract<Proposal, { kind: "policy_question" }> };

export type Turn = {
  member: Member;
  current: StoredTrip | null;
  /** Becomes a trip only if this message starts one. */
  blank: StoredTrip;
  text: string;
  context: ReadingContext;
  reading: ReadResult;
  receivedAtMs: number;
  shown: LastShown;
};

export function eventMove(
  trip: StoredTrip,
  event: TravellerEvent,
  otherwise: Remark,
  ...remarks: Remark[]
): Move {
  return { kind: "event", trip, event, otherwise, remarks };
}

export function remarkMove(remark: Remark): Move {
  return { kind: "remark", remark };
}

/** How a wish was read, and from what words, for the trip's record. */
export async function sourceOf(
  engine: Engine,
  { text, reading }: Turn,
  trip: StoredTrip,
): Promise<EventOf<"wish">["source"]> {
  return {
    via: reading.reader,
    text: await sealFor(engine, trip, text),
    model: reading.model ?? undefined,
    promptVersion: reading.promptVersion ?? undefined,
  };
}
