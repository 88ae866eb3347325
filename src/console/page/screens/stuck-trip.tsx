import type { ReactElement, ReactNode } from "react";
import type { SettleRequest } from "../../../admin/trips/settle-trip.js";
import type { StuckTrip } from "../../attention.js";
import { call, useAction } from "../api.js";
import { AttentionCard } from "./cases.js";
import { Button, DialogButton, Field, Problem, useFrame } from "../parts.js";
import { Orders } from "./trip/page.js";
import { amounts } from "../words.js";

const CALLS: Record<string, string> = {
  hold: "hold",
  pay: "pay for",
  book: "book",
  cancel: "cancel",
  exchange: "exchange",
  add: "add seats or bags to",
};

function explanationOf({ why, doubt, call: unanswered }: StuckTrip): ReactNode {
  if (why === "restored")
    return `This trip is from a backup, and could not be compared with its suppliers. ${doubt ?? ""} Any orders here are as the backup has them.`;
  if (unanswered) {
    const { supplier, action, kind, total, reference } = unanswered;
    return (
      <>
        Wayleave asked {supplier} to {CALLS[action] ?? action} the {kind} ({amounts(total)}), and
        cannot find out whether it did. Ask the supplier about reference{" "}
        <code className="reference">{reference}</code>.
      </>
    );
  }
  if (why === "undo_failed")
    return "An order that is no longer wanted could not be cancelled. Try again, or cancel it with the supplier and record what came back.";
  return why === "stalled"
    ? "The work on this trip failed repeatedly and was stopped. The server's log has the cause, under the trip's id."
    : "This trip's stored state is damaged, and could not be rebuilt. Its timeline shows what was bought.";
}

export function StuckTripCard({ one }: { one: StuckTrip }): ReactElement {
  const { mayAct, done } = useFrame();
  const checking = useAction();
  const settle = async (request: SettleRequest): Promise<void> => {
    await call("POST", `/trips/${one.id}/settle`, { ...request, since: one.since });
    done(
      request.how === "check"
        ? `Wayleave is trying ${one.id} again. It stays here if that does not settle it.`
        : `Recorded. Wayleave is carrying on with ${one.id}.`,
    );
  };
  return (
    <AttentionCard trip={one} since={one.since}>
      <p>{explanationOf(one)}</p>
      {one.orders.length > 0 && <Orders orders={one.orders} />}
      <Problem text={checking.problem} />
      {mayAct && one.why !== "unreadable" && (
        <div className="row">
          <Button
            tone="primary"
            aria-busy={checking.busy}
            onClick={() => checking.run(() => settle({ how: "check" }))}
          >
            {one.call || one.why === "restored" ? "Check again" : "Try again"}
          </Button>
          {one.why === "restored" && (
            <DialogButton
              label="Release it"
              title="Have you checked it at the suppliers?"
              confirm="Yes, release it"
              submit={() => settle({ how: "release" })}
            >
              <p>
                The trip goes on with the orders shown. If it was not booked, its traveller is asked
                to confirm it again, so tell them if it has been bought since.
              </p>
            </DialogButton>
          )}
          {one.call && (
            <DialogButton
              label="I found the order"
              title="Attach the order"
              confirm="Attach"
              submit={(field) => settle({ how: "attach", orderId: field("orderId") })}
            >
              <p>Wayleave reads it from {one.call.supplier}, and checks that it is this trip's.</p>
              <Field label="The supplier's order id, not the airline's code">
                <input name="orderId" required autoComplete="off" />
              </Field>
            </DialogButton>
          )}
          {one.call && (
            <DialogButton
              label="It did not happen"
              title="Has the supplier confirmed it?"
              confirm="Yes, it did not happen"
              submit={() => settle({ how: "none" })}
            >
              <p>
                Go on only if {one.call.supplier} has told you that {one.call.reference} did not go
                through. Wayleave may then send it again, so a mistake could mean paying twice.
              </p>
            </DialogButton>
          )}
          {one.refundable.length > 0 && (
            <DialogButton
              label="Record a refund"
              title="Record a refund"
              confirm="Record"
              submit={(field) =>
                settle({
                  how: "refund",
                  amount: field("amount"),
                  confirmation: field("confirmation"),
                })
              }
            >
              <p>
                This records that you cancelled the order with the supplier. It cancels nothing
                itself.
              </p>
              <Field label="Order">
                <select name="confirmation">
                  {one.refundable.map(({ confirmation, charged }) => (
                    <option key={confirmation} value={confirmation}>
                      {confirmation}, charged {amounts(charged)}
                    </option>
                  ))}
                </select>
              </Field>
              <Field label="Amount refunded, such as 412.50, or 0">
                <input name="amount" required inputMode="decimal" autoComplete="off" />
              </Field>
            </DialogButton>
          )}
        </div>
      )}
    </AttentionCard>
  );
}
