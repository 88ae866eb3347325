import type { ReactElement } from "react";
import { Link } from "wouter";
import type { TimelineItem } from "../../../admin/reports/timeline.js";
import type { OrderLine, TripPage as Trip } from "../../trips.js";
import { API, useData } from "../api.js";
import { CancelButton } from "./cancel.js";
import { Badge, Card, Loaded, Page, Pair, Table, useFrame, type Column } from "../parts.js";
import { TripBadges } from "./trips.js";
import { amounts, counted, day, instant, label, route, type Tone } from "../words.js";

const ORDER_COLUMNS: Column<OrderLine>[] = [
  { head: "Order", cell: (order) => <Pair main={label(order.kind)}>{order.label}</Pair> },
  { head: "Supplier", cell: (order) => <Pair main={order.supplier}>{order.reference}</Pair> },
  {
    head: "Confirmation",
    cell: (order) => <Pair main={order.confirmation}>{order.tickets.join(", ")}</Pair>,
  },
  { head: "Status", cell: ({ status }) => label(status) },
  {
    head: "Charged",
    number: true,
    cell: ({ charged, credit }) => (
      <Pair main={amounts(charged)}>{credit && `${amounts(credit)} in airline credit`}</Pair>
    ),
  },
];

/** Colours the lines where a trip went wrong or had to wait. */
const TONES: [RegExp, Tone][] = [
  [/^(refused|declined|expired|failed|forbidden|needs attention|not booked|no reply)/, "bad"],
  [/^(needs a|waiting|price rose|escalated|cannot verify|inconclusive)/, "warn"],
];

export function Orders({ orders }: { orders: OrderLine[] }): ReactElement {
  return <Table label="Orders" columns={ORDER_COLUMNS} rows={orders} />;
}

export function TripPage({ id }: { id: string }): ReactElement {
  const loading = useData<Trip>(`/trips/${id}`);
  const { data } = loading;
  const { mayAct } = useFrame();
  return (
    <Page
      title={data ? `${data.name} · ${route(data.route)}` : id}
      intro={
        data && [id, data.startsOn && `starts ${day(data.startsOn)}`].filter(Boolean).join(" · ")
      }
      aside={
        data && (
          <div className="row">
            {mayAct && data.status !== "cancelled" && (
              <CancelButton path={`/trips/${id}/cancel`} what="trip" />
            )}
            <a className="button" href={`${API}/trips/${id}/export`} download>
              Export the record
            </a>
          </div>
        )
      }
    >
      <Loaded from={loading}>
        {(trip) => (
          <>
            {trip.status === "needs_attention" && (
              <p className="notice bad">
                This trip waits for an admin, under <Link to="">Needs attention</Link>.
              </p>
            )}
            {trip.orders.length > 0 && <Orders orders={trip.orders} />}
            <div className="split">
              <Card
                title="Timeline"
                note="People's own words are shown here, and in no shared channel."
              >
                <ol className="timeline">
                  {trip.timeline.map((moment, index) => (
                    <Step key={index} moment={moment} before={trip.timeline[index - 1]} />
                  ))}
                </ol>
              </Card>
              <Details trip={trip} />
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Details({ trip }: { trip: Trip }): ReactElement {
  const { records, head, intact } = trip.audit;
  return (
    <Card title="Details">
      <dl className="facts">
        <dt>Traveller</dt>
        <dd>
          <Pair main={trip.name}>{trip.traveller}</Pair>
        </dd>
        <dt>Status</dt>
        <dd className="row tight">
          <TripBadges trip={trip} />
          {trip.sandbox && <Badge>Sandbox, not real</Badge>}
        </dd>
        {Object.entries(trip.answers).map(([name, answer]) => (
          <div key={name}>
            <dt>{label(name)}</dt>
            <dd>{answer}</dd>
          </div>
        ))}
        <dt>Audit chain</dt>
        <dd>
          <Badge tone={intact ? "good" : "bad"}>{intact ? "Intact" : "Broken"}</Badge>{" "}
          {counted(records, "record")}
          <small>
            Head <code>{head}</code>
          </small>
        </dd>
      </dl>
    </Card>
  );
}

function Step(props: { moment: TimelineItem; before?: TimelineItem }): ReactElement {
  const { moment, before } = props;
  const when = instant(moment.at);
  const time = (!before || instant(before.at) !== when) && <time dateTime={moment.at}>{when}</time>;
  if (moment.kind === "decision") {
    const [step, ...rest] = moment.line.split(" | ");
    const verdict = rest.pop() ?? "";
    return (
      <li className={TONES.find(([words]) => words.test(verdict))?.[1]}>
        {time}
        <p>
          <strong>{step}</strong>{" "}
          <span className="soft">{rest.map((fact) => `${fact} · `).join("")}</span>
          <span className="verdict">{verdict}</span>
        </p>
      </li>
    );
  }
  return (
    <li>
      {time}
      <p>
        <strong>{moment.what}</strong> <span className="soft">{moment.by ?? "as typed"}</span>
      </p>
      <blockquote dir="auto">{moment.text ?? <em>Erased</em>}</blockquote>
    </li>
  );
}
