import type { ReactElement } from "react";
import { Link } from "wouter";
import type { TimelineItem } from "../../../../admin/reports/timeline.js";
import type { OrderLine, TransactionLine, TripPage as Trip } from "../../../trips.js";
import { useData, usePolling, withQuery } from "../../api.js";
import { CancelButton } from "../cancel.js";
import {
  Badge,
  Card,
  DownloadButton,
  Loaded,
  Page,
  Pair,
  Table,
  useFrame,
  type Column,
} from "../../parts.js";
import { useQuery } from "../../navigation.js";
import { ChangePage, OnlyOnePart, WAITING_POLL_MS } from "./change.js";
import { SignOffs } from "./sign-offs.js";
import { Verify } from "./verify.js";
import { TripBadges } from "../trips.js";
import { amounts, day, instant, label, READERS_ZONE, route } from "../../words.js";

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

const SOURCES = {
  supplier: "The supplier",
  agent: "The travel desk",
  admin: "An admin's word",
  self_reported: "Self-reported",
};

const TRANSACTION_COLUMNS: Column<TransactionLine>[] = [
  { head: "When", cell: ({ at }) => instant(at) },
  {
    head: "What",
    cell: ({ type, kind, tickets }) => (
      <Pair main={`${label(type)}, ${kind}`}>{tickets.join(", ")}</Pair>
    ),
  },
  { head: "Source", cell: ({ source }) => SOURCES[source] },
  {
    head: "Sum",
    number: true,
    cell: ({ value, tax }) => <Pair main={amounts(value)}>{tax && `Tax ${amounts(tax)}`}</Pair>,
  },
  { head: "Added to the bill", number: true, cell: ({ amount }) => amounts(amount) },
];

export function Orders({ orders }: { orders: OrderLine[] }): ReactElement {
  return <Table label="Orders" columns={ORDER_COLUMNS} rows={orders} />;
}

export function TripPage({ id }: { id: string }): ReactElement {
  const loading = useData<Trip>(withQuery(`/trips/${id}`, { zone: READERS_ZONE }));
  const { data } = loading;
  const { mayAct, seesWords } = useFrame();
  const [{ change }] = useQuery();
  const toChange = `/trips/${id}?change=1`;
  usePolling(loading, data?.status === "booking" && !change ? WAITING_POLL_MS : null);
  if (data && change && mayAct) return <ChangePage trip={data} />;
  return (
    <Page
      title={data ? `${data.name} · ${route(data.route)}` : id}
      intro={
        data && [id, data.startsOn && `starts ${day(data.startsOn)}`].filter(Boolean).join(" · ")
      }
      aside={
        data && (
          <div className="row">
            {mayAct && data.offers.change && (
              <Link className="button" to={toChange}>
                {data.offers.change === "open" ? "Open the change" : "Change the trip"}
              </Link>
            )}
            {mayAct && data.offers.cancel && (
              <CancelButton path={`/trips/${id}/cancel`} what="trip">
                {data.offers.change && <OnlyOnePart id={id} />}
              </CancelButton>
            )}
            {data.transactions.some(({ amount }) => amount.amountMinorUnits !== 0) && (
              <DownloadButton path={`/trips/${id}/receipt`}>Receipt</DownloadButton>
            )}
            {seesWords && (
              <DownloadButton path={`/trips/${id}/export`}>Export the record</DownloadButton>
            )}
          </div>
        )
      }
    >
      <Loaded from={loading}>
        {(trip) => (
          <>
            {trip.status === "needs_attention" && (
              <p className="notice bad">
                This trip waits for an admin
                {seesWords && (
                  <>
                    , under <Link to="">Needs attention</Link>
                  </>
                )}
                .
              </p>
            )}
            {trip.trouble && <p className="notice warn">{trip.trouble.detail}</p>}
            {trip.offers.change === "open" && (
              <p className="notice">
                A change to this trip has been begun, and is not finished. The orders below are what
                is booked now.
              </p>
            )}
            {seesWords && !trip.audit.intact && (
              <p className="notice bad">
                This trip's record has been altered, so do not rely on this page. Press Verify,
                below, to see where.
              </p>
            )}
            <div className={seesWords ? "split" : ""}>
              {seesWords && (
                <div className="stack">
                  <SignOffs trip={trip} />
                  <Card title="Summary">
                    {trip.summary.length > 0 ? (
                      <Steps items={trip.summary} />
                    ) : (
                      <p className="soft">Nothing has been asked for yet.</p>
                    )}
                  </Card>
                </div>
              )}
              <Details trip={trip} />
            </div>
            {trip.orders.length > 0 && (
              <>
                <h2 className="section">Orders</h2>
                <Orders orders={trip.orders} />
              </>
            )}
            {trip.transactions.length > 0 && (
              <>
                <h2 className="section">Transactions</h2>
                <Table
                  label="Transactions"
                  columns={TRANSACTION_COLUMNS}
                  rows={trip.transactions}
                />
              </>
            )}
            {seesWords && (
              <>
                <Verify trip={trip} />
                <Card
                  title="Timeline"
                  note="People's own words are shown here, and in no shared channel."
                >
                  <details>
                    <summary>Show every step</summary>
                    <Steps items={trip.timeline} />
                  </details>
                </Card>
              </>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Details({ trip }: { trip: Trip }): ReactElement {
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
            <dt>{trip.questionLabels[name] ?? label(name)}</dt>
            <dd>{answer}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

function Steps({ items }: { items: TimelineItem[] }): ReactElement {
  return (
    <ol className="timeline">
      {items.map((moment, index) => (
        <Step key={index} moment={moment} before={items[index - 1]} />
      ))}
    </ol>
  );
}

function Step(props: { moment: TimelineItem; before?: TimelineItem }): ReactElement {
  const { moment, before } = props;
  const when = instant(moment.at);
  const time = (!before || instant(before.at) !== when) && <time dateTime={moment.at}>{when}</time>;
  if (moment.kind === "decision") {
    return (
      <li className={moment.weight}>
        {time}
        <p>{moment.line}</p>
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
