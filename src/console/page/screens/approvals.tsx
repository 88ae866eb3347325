import { useState, type ReactElement } from "react";
import { Link } from "wouter";
import type { Waiting } from "../../../admin/trips/waiting.js";
import type { Directory } from "../../people/directory.js";
import { call, useData, useDebounced, withQuery } from "../api.js";
import {
  Badge,
  Button,
  Dialog,
  Empty,
  Field,
  Loaded,
  Page,
  Pair,
  Table,
  useFrame,
  type Column,
} from "../parts.js";
import { amounts, duration, instant, label, minutesBetween, route } from "../words.js";

const SOON_MINUTES = 4 * 60;

const PROTECTIONS: Record<Waiting["protection"], string> = {
  hold: "Fare held",
  book: "Bought, undone unless approved",
  wait: "Price not held",
  after_the_fact: "Already bought",
};

export function ApprovalsPage(): ReactElement {
  return (
    <Page title="Approvals" intro="Requests that wait for an answer, the nearest deadline first.">
      <WaitingRequests />
    </Page>
  );
}

export function WaitingRequests({ most }: { most?: number }): ReactElement {
  const waiting = useData<Waiting[]>(withQuery("/approvals", { most: most?.toString() }));
  const { now, mayAct, approvals } = useFrame();
  const [chosen, setChosen] = useState<Waiting | null>(null);
  const columns: Column<Waiting>[] = [
    {
      head: "Deadline",
      cell({ deadline, silence }) {
        const minutes = minutesBetween(now, deadline);
        const badge = (
          <Badge tone={minutes < SOON_MINUTES ? "warn" : "plain"}>
            {minutes > 0 ? `In ${duration(minutes)}` : "Due now"}
          </Badge>
        );
        return (
          <Pair main={badge}>
            {silence === "accept" ? "Accepted" : "Expires"} {instant(deadline)}
          </Pair>
        );
      },
    },
    {
      head: "Trip",
      cell: (row) => (
        <Pair main={<Link to={`/trips/${row.id}`}>{row.name}</Link>}>{route(row.route)}</Pair>
      ),
    },
    {
      head: "Rules broken",
      cell: ({ rules }) => rules.map(label).join(", ") || "None: a sign-off",
    },
    {
      head: "Price",
      cell: (row) => <Pair main={amounts(...row.total)}>{PROTECTIONS[row.protection]}</Pair>,
    },
    {
      head: "Waiting for",
      cell: (row) => (
        <div className="row between">
          <bdi>{row.holders.map(({ name }) => name).join(", ")}</bdi>
          {mayAct && (
            <Button aria-label={`Reassign ${row.id}`} onClick={() => setChosen(row)}>
              Reassign
            </Button>
          )}
        </div>
      ),
    },
  ];
  return (
    <>
      <Loaded from={waiting}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty title="Nobody is waiting">Every request has had its answer.</Empty>
          ) : (
            <>
              <Table label="Waiting requests" columns={columns} rows={rows} />
              {approvals > rows.length && (
                <p className="soft">
                  The first {rows.length} of {approvals.toLocaleString("en")}.{" "}
                  {most && <Link to="/approvals">See more</Link>}
                </p>
              )}
            </>
          )
        }
      </Loaded>
      {chosen && <Reassign request={chosen} onClose={() => setChosen(null)} />}
    </>
  );
}

function Reassign({ request, onClose }: { request: Waiting; onClose(): void }): ReactElement {
  const { done } = useFrame();
  const [to, setTo] = useState("");
  const found = useData<Directory>(withQuery("/people", { q: useDebounced(to) }));
  return (
    <Dialog
      title="Reassign this request"
      confirm="Reassign"
      onClose={onClose}
      submit={async (field) => {
        const body = { approvalId: request.approvalId, from: field("from"), to };
        const path = `/trips/${request.id}/reassign`;
        const { name } = await call<{ name: string }>("POST", path, body);
        done(`${request.id} now waits for ${name}.`);
      }}
    >
      <p>The deadline stays the same. The traveller is told, and the trip's record names you.</p>
      <Field label="From">
        <select name="from">
          {request.holders.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </Field>
      <Field label="To (email address)">
        <input
          required
          list="colleagues"
          autoComplete="off"
          maxLength={200}
          value={to}
          onChange={({ target }) => setTo(target.value)}
        />
      </Field>
      <datalist id="colleagues">
        {found.data?.people.map(({ email, name }) => (
          <option key={email} value={email} label={name} />
        ))}
      </datalist>
    </Dialog>
  );
}
