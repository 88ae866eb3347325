// The trip form, for a new trip or for changing one.
import { newTrip } from "../../engine/apply.js";
import { readingContext } from "../reading-context.js";
import { sealFor, sealWishes } from "../../engine/shopping/choices.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import { readTripForm, tripForm } from "../../messages/forms/trip.js";
import type { ClickAnswer } from "../../delivery/channel.js";
import { formStart } from "../../delivery/view-data/forms.js";
import { applyClick, askFor, formTaken, invalid, refused, repeated, type Click } from "./click.js";
import { effectOfTripForm } from "./permissions.js";

export async function planClick(click: Click, stored: StoredTrip | null): Promise<ClickAnswer> {
  const { engine, member, format } = click;
  const start = await formStart(engine, member.person, stored);
  const form = tripForm(start, format);
  if (!click.values) return askFor(click, form);
  const result = readTripForm(
    start,
    click.values,
    format,
    readingContext(engine, member, null, engine.nowMs()),
  );
  if ("errors" in result) return invalid(click, form, result.errors);

  const effect = stored && effectOfTripForm(stored.snapshot);
  if (effect === "refused") return refused(format.replies.remarks.cannot_change);
  const goesOn = stored && effect === "changesTrip";
  const trip = goesOn ? stored : newTrip(engine, member.person, member.id);
  const { wishes, answers } = result.value;
  const event = {
    type: "wish",
    // The form does not ask who travels, so it leaves that question open.
    wishes: {
      ...(await sealWishes(engine, trip, wishes)),
      forWhom: goesOn ? start.draft?.forWhom : undefined,
    },
    answers:
      Object.keys(answers).length > 0 || start.draft?.answers
        ? await sealFor(engine, trip, answers)
        : undefined,
    source: { via: "form" },
  } as const;
  // A Teams form may be a card of its own, which leaves the status message above it.
  const applied = await applyClick(click, trip, event, { afresh: member.platform === "teams" });
  if (applied.kind === "duplicate") return repeated(click);
  if (applied.kind === "refused") return refused(format.replies.remarks[applied.why]);
  if (applied.kind === "notNow") return refused(format.replies.remarks.cannot_change);
  return formTaken(click, format.replies.done);
}
