// Hands a click to the handler for that kind of button.
import type { ClickAnswer } from "../../delivery/channel.js";
import { followDirectory } from "../../engine/approvals/move-requests.js";
import type { decode } from "../../messages/actions.js";
import type { Address } from "../../people/account.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import { mayActFor } from "../colleagues.js";
import { approverClick } from "./approver/approver-buttons.js";
import { adoptCard } from "./approver/record-clicked-card.js";
import { refused, type Click } from "./click.js";
import { personalClick } from "./personal-buttons.js";
import { agentClick } from "./travel-desk-buttons.js";
import { travellerClick } from "./traveller-buttons.js";

/** `card` is where the clicked message is, when the platform says. */
export async function routeClick(
  click: Click,
  stored: StoredTrip | null,
  button: NonNullable<ReturnType<typeof decode>>,
  card: Address | undefined,
): Promise<ClickAnswer> {
  const { engine, member, format } = click;
  if (button.of === "anyone") return personalClick(click, stored, button.action);
  if (!stored) return refused(format.replies.unknownButton);
  switch (button.of) {
    case "approver":
      if (card) await adoptCard(click, stored, button.action.approval, card);
      return approverClick(click, await followDirectory(engine, stored), button.action);
    case "agent":
      return agentClick(click, stored, button.action);
    case "traveller":
      return (await mayActFor(engine, member.person, stored.snapshot.trip))
        ? travellerClick(click, stored, button.action)
        : refused(format.replies.notYours);
  }
}
