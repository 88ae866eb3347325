import type { ReactElement } from "react";
import { Link } from "wouter";
import type { FailedEvent, TestResult } from "../../../../admin/webhooks/operations.js";
import type { WebhooksPage } from "../../../integrations/webhooks.js";
import { call, useAction, useData } from "../../api.js";
import {
  Badge,
  Button,
  Card,
  DialogButton,
  Empty,
  Loaded,
  Pair,
  Problem,
  Table,
  useFrame,
  type Column,
} from "../../parts.js";
import { counted, instant } from "../../words.js";

const COLUMNS: Column<FailedEvent>[] = [
  {
    head: "Event",
    cell: ({ name, tripId, at }) => (
      <Pair main={tripId ? <Link to={`/trips/${tripId}`}>{name}</Link> : name}>{instant(at)}</Pair>
    ),
  },
  {
    head: "Why it failed",
    cell: ({ why, attempts }) => <Pair main={why}>Tried {counted(attempts, "time")}</Pair>,
  },
  {
    head: "Next try",
    cell: ({ state, nextAttemptAt }) =>
      nextAttemptAt ? (
        instant(nextAttemptAt)
      ) : (
        <Badge tone="bad">{state === "held" ? "On hold" : "Given up"}</Badge>
      ),
  },
];

export function WebhooksCard(): ReactElement {
  const { mayAct, done } = useFrame();
  const page = useData<WebhooksPage>("/webhooks");
  const test = useAction();
  const sendTest = async (): Promise<void> => {
    const result = await call<TestResult>("POST", "/webhooks/test", {});
    if (!result.delivered) throw new Error(`The test failed. ${result.why} ${result.fix}`);
    done("The receiver took the test event.");
  };
  return (
    <Card
      title="Webhooks"
      note="Wayleave tells another system of each booking, approval and transaction as it happens."
      aside={
        mayAct &&
        page.data?.host && (
          <Button aria-busy={test.busy} onClick={() => test.run(sendTest)}>
            Send a test event
          </Button>
        )
      }
    >
      <Problem text={test.problem} />
      <Loaded from={page}>
        {(data) => (
          <>
            <Standing page={data} />
            <Failures page={data} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

function Standing({ page }: { page: WebhooksPage }): ReactElement {
  const { host, sending, lastDeliveredAt, waiting } = page;
  if (!host)
    return (
      <Empty title="Webhooks are off">
        To turn them on, ask whoever runs Wayleave's server to set WAYLEAVE_WEBHOOK_URL and
        WAYLEAVE_WEBHOOK_SECRET.
      </Empty>
    );
  return (
    <p>
      {sending === "stopped" ? "Nothing is being sent to" : "Events go to"} <strong>{host}</strong>.{" "}
      {lastDeliveredAt
        ? `The last was delivered on ${instant(lastDeliveredAt)}.`
        : "None has been delivered yet."}{" "}
      {waiting > 0 && `${counted(waiting, "event is", "events are")} waiting for a first try.`}
    </p>
  );
}

function Failures({ page }: { page: WebhooksPage }): ReactElement | null {
  const { mayAct } = useFrame();
  const { failures, sending } = page;
  const total = page.retrying + page.givenUp;
  if (sending === "off" && total === 0) return null;
  if (sending === "on" && total === 0)
    return (
      <Empty title="No event has failed">
        One that the receiver does not take appears here, and is tried again for three days.
      </Empty>
    );
  const actions: Column<FailedEvent> = {
    head: "Actions",
    cell: ({ id }) => <Actions key={id} id={id} mayResend={sending !== "off"} />,
  };
  return (
    <>
      {mayAct && <Actions mayResend={sending !== "off"} />}
      {total > 0 && (
        <Table
          label="Events that failed"
          columns={mayAct ? [...COLUMNS, actions] : COLUMNS}
          rows={failures}
        />
      )}
      {total > failures.length && (
        <p className="soft">
          These are the oldest {failures.length} of {counted(total, "failed event")}.
        </p>
      )}
    </>
  );
}

/** Without an id, for all of them. */
function Actions({ id, mayResend }: { id?: string; mayResend: boolean }): ReactElement {
  const { done } = useFrame();
  const resending = useAction();
  const act = async (what: "resend" | "discard"): Promise<void> => {
    const which = id ? { id } : { all: true };
    const { events } = await call<{ events: number }>("POST", `/webhooks/${what}`, which);
    const they = counted(events, "event is", "events are");
    done(what === "resend" ? `${they} being sent again.` : `${they} discarded.`);
  };
  const all = id ? "" : " all";
  return (
    <div className="row">
      {mayResend && (
        <Button aria-busy={resending.busy} onClick={() => resending.run(() => act("resend"))}>
          Resend{all}
        </Button>
      )}
      <DialogButton
        label={`Discard${all}`}
        title={id ? "Discard this event?" : "Discard every event that has failed?"}
        confirm="Discard"
        submit={() => act("discard")}
      >
        <p>The receiver will never be told. No trip or transaction is touched.</p>
      </DialogButton>
      <Problem text={resending.problem} />
    </div>
  );
}
