import type { ReactElement, ReactNode } from "react";
import { Link } from "wouter";
import type { CaseRequest } from "../../../admin/cases/settle-case.js";
import type { TripRow } from "../../../store/reports/lists.js";
import type { OpenCase } from "../../attention.js";
import { call, useAction } from "../api.js";
import { CancelButton } from "./cancel.js";
import { Badge, Button, Card, DialogButton, Field, Problem, useFrame } from "../parts.js";
import { Orders } from "./trip/page.js";
import { day, duration, minutesBetween, route } from "../words.js";

const DONE: Record<CaseRequest["how"], string> = {
  check: "The supplier has it as cancelled, so the case is closed.",
  attach: "Attached. The traveller is told that it is booked.",
  keep: "Kept. The case is closed.",
};

function explanationOf({ why, trip, warning, missing, alsoMissing }: OpenCase): string {
  if (why === "missing_part") {
    const nights = missing.map(
      ({ checkIn, checkOut }) => ` for ${day(checkIn)} to ${day(checkOut)}`,
    );
    const what = [...(nights.length > 0 ? [`room${nights.join(" and")}`] : []), ...alsoMissing];
    return `The ${what.join(" and the ")} could not be booked, after the rest had been. The traveller was offered others, and has taken none. This closes by itself once they book one, or say that they need none.`;
  }
  if (why === "leaver") return "They have left the company, and this trip is still booked.";
  if (warning) return warning;
  return trip
    ? "The supplier has an order that this trip had given up on, or never learned of. Attach it if the traveller should use it, or cancel it."
    : "The supplier has an order that belongs to no trip. It may have been made outside Wayleave.";
}

type CardProps = { trip: TripRow | null; since: string; children: ReactNode };

/** The frame of one thing that waits for an admin. */
export function AttentionCard({ trip, since, children }: CardProps): ReactElement {
  const waited = duration(minutesBetween(since, useFrame().now));
  const title = trip && (
    <>
      <bdi>{trip.name}</bdi> · {route(trip.route)}
    </>
  );
  const note = trip && (
    <>
      <Link to={`/trips/${trip.id}`}>{trip.id}</Link>
      {trip.startsOn && ` · starts ${day(trip.startsOn)}`}
    </>
  );
  const badge = <Badge tone="bad">Waiting {waited}</Badge>;
  return (
    <Card tone="bad" title={title ?? "An order with no trip"} note={note} aside={badge}>
      {children}
    </Card>
  );
}

/** A stray order, the booking of someone who has left, or one that lacks its room. */
export function OpenCaseCard({ one }: { one: OpenCase }): ReactElement {
  const { mayAct, done } = useFrame();
  const checking = useAction();
  const { trip } = one;
  const what = one.why === "stray_order" ? "order" : "trip";
  const path = `/cases/${encodeURIComponent(one.id)}`;
  const settle = async (request: CaseRequest): Promise<void> => {
    await call("POST", `${path}/settle`, request);
    done(DONE[request.how]);
  };
  return (
    <AttentionCard trip={trip} since={one.since}>
      <p>{explanationOf(one)}</p>
      <Orders orders={one.orders} />
      <Problem text={checking.problem} />
      {mayAct && (
        <div className="row">
          {what === "order" && (
            <DialogButton
              label="Attach it"
              title="Attach the order to a trip"
              confirm="Attach"
              submit={(field) => settle({ how: "attach", tripId: field("tripId") })}
            >
              <p>
                The trip must have chosen this very flight or room, at this price. It then counts as
                booked, with no further approval.
              </p>
              <Field label="Trip id">
                <input name="tripId" required autoComplete="off" defaultValue={trip?.id} />
              </Field>
            </DialogButton>
          )}
          <CancelButton path={`${path}/cancel`} what={what} />
          <DialogButton
            label="Keep it"
            title={`Keep this ${what}?`}
            confirm="Yes, keep it"
            submit={() => settle({ how: "keep" })}
          >
            <p>
              It stays paid for, and the case closes in your name.
              {one.why === "missing_part" && " The traveller is no longer asked to choose another."}
              {what === "order" && " Wayleave will not watch or change it."}
              {what === "order" && !trip && " With no trip, it is in no report of spend."}
            </p>
          </DialogButton>
          {what === "order" && (
            <Button
              aria-busy={checking.busy}
              onClick={() => checking.run(() => settle({ how: "check" }))}
            >
              Check again
            </Button>
          )}
        </div>
      )}
    </AttentionCard>
  );
}
