import { useState, type ReactElement, type ReactNode } from "react";
import { Link } from "wouter";
import type { SettleRequest } from "../../admin/trips/settle-trip.js";
import type { Case, StuckTrip } from "../attention.js";
import { call, useAction, useData } from "./api.js";
import { WaitingRequests } from "./approvals.js";
import { OpenCaseCard } from "./cases.js";
import {
  Badge,
  Button,
  Card,
  Dialog,
  Empty,
  Field,
  Loaded,
  Page,
  Problem,
  useFrame,
} from "./parts.js";
import { Orders } from "./trip.js";
import { amounts, counted, day, duration, minutesBetween, route } from "./words.js";

const SOONEST_REQUESTS = 5;

const CALLS: Record<string, string> = {
  hold: "hold",
  pay: "pay for",
  book: "book",
  cancel: "cancel",
  exchange: "exchange",
};

export function AttentionPage(): ReactElement {
  const cases = useData<Case[]>("/attention");
  const { attention, approvals, mayAct } = useFrame();
  return (
    <Page
      title="Needs attention"
      intro="Trips and orders that Wayleave cannot settle safely by itself."
      aside={mayAct && <BuyingSwitch />}
    >
      <Loaded from={cases}>
        {(list) => (
          <>
            {list.length === 0 && (
              <Empty title="Nothing needs attention">
                A trip appears here when a supplier's answer is unknown, an undo fails or its
                traveller leaves. So does an order that no trip accounts for.
              </Empty>
            )}
            {list.map((one) =>
              "trip" in one ? (
                <OpenCaseCard key={`case ${one.id}`} one={one} />
              ) : (
                <CaseCard key={one.id} one={one} />
              ),
            )}
            {list.length > 0 && attention > list.length && (
              <p className="soft">These are the oldest. More appear as you settle them.</p>
            )}
          </>
        )}
      </Loaded>
      {approvals > 0 && (
        <>
          <h2 className="section">{counted(approvals, "request")} waiting for approval</h2>
          <WaitingRequests most={SOONEST_REQUESTS} />
        </>
      )}
    </Page>
  );
}

function BuyingSwitch(): ReactElement {
  const { buying, done } = useFrame();
  const [asking, setAsking] = useState(false);
  const words = buying.paused ? "Resume buying" : "Pause buying";
  return (
    <>
      <Button onClick={() => setAsking(true)}>{words}</Button>
      {asking && (
        <Dialog
          title={`${words}?`}
          confirm={words}
          onClose={() => setAsking(false)}
          submit={async () => {
            await call("POST", "/buying", { paused: !buying.paused });
            done(buying.paused ? "Buying is on again." : "Buying is paused.");
          }}
        >
          <p>
            {buying.paused
              ? "Travellers can book again at once."
              : "Every new purchase is refused, for everyone, until an admin resumes buying."}
          </p>
        </Dialog>
      )}
    </>
  );
}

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

type Way = Exclude<SettleRequest["how"], "check">;

function CaseCard({ one }: { one: StuckTrip }): ReactElement {
  const { now, mayAct, done } = useFrame();
  const [way, setWay] = useState<Way | null>(null);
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
    <Card
      tone="bad"
      title={
        <>
          <bdi>{one.name}</bdi> · {route(one.route)}
        </>
      }
      note={
        <>
          <Link to={`/trips/${one.id}`}>{one.id}</Link>
          {one.startsOn && ` · starts ${day(one.startsOn)}`}
        </>
      }
      aside={<Badge tone="bad">Waiting {duration(minutesBetween(one.since, now))}</Badge>}
    >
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
          {one.why === "restored" && <Button onClick={() => setWay("release")}>Release it</Button>}
          {one.call && <Button onClick={() => setWay("attach")}>I found the order</Button>}
          {one.call && <Button onClick={() => setWay("none")}>It did not happen</Button>}
          {one.refundable.length > 0 && (
            <Button onClick={() => setWay("refund")}>Record a refund</Button>
          )}
        </div>
      )}
      {way && <Settling one={one} way={way} settle={settle} onClose={() => setWay(null)} />}
    </Card>
  );
}

function Settling(props: {
  one: StuckTrip;
  way: Way;
  settle(request: SettleRequest): Promise<void>;
  onClose(): void;
}): ReactElement {
  const { one, way, settle, onClose } = props;
  if (way === "attach") {
    return (
      <Dialog
        title="Attach the order"
        confirm="Attach"
        onClose={onClose}
        submit={(field) => settle({ how: way, orderId: field("orderId") })}
      >
        <p>Wayleave reads it from {one.call?.supplier}, and checks that it is this trip's.</p>
        <Field label="The supplier's order id, not the airline's code">
          <input name="orderId" required autoComplete="off" />
        </Field>
      </Dialog>
    );
  }
  if (way === "release") {
    return (
      <Dialog
        title="Have you checked it at the suppliers?"
        confirm="Yes, release it"
        onClose={onClose}
        submit={() => settle({ how: way })}
      >
        <p>
          The trip goes on with the orders shown. If it was not booked, its traveller is asked to
          confirm it again, so tell them if it has been bought since.
        </p>
      </Dialog>
    );
  }
  if (way === "none") {
    return (
      <Dialog
        title="Has the supplier confirmed it?"
        confirm="Yes, it did not happen"
        onClose={onClose}
        submit={() => settle({ how: way })}
      >
        <p>
          Go on only if {one.call?.supplier} has told you that {one.call?.reference} did not go
          through. Wayleave may then send it again, so a mistake could mean paying twice.
        </p>
      </Dialog>
    );
  }
  return (
    <Dialog
      title="Record a refund"
      confirm="Record"
      onClose={onClose}
      submit={(field) =>
        settle({ how: way, amount: field("amount"), confirmation: field("confirmation") })
      }
    >
      <p>This records that you cancelled the order with the supplier. It cancels nothing itself.</p>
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
    </Dialog>
  );
}
