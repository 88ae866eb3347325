import type { ReactElement } from "react";
import { Link } from "wouter";
import type { ListedTrip } from "../../../admin/reports/trouble.js";
import type { TripList } from "../../trips.js";
import { useData, useDebounced, withQuery } from "../api.js";
import { useQuery } from "../navigation.js";
import {
  Badge,
  Empty,
  Field,
  Loaded,
  Page,
  Pager,
  Pair,
  Search,
  StatusBadge,
  Table,
} from "../parts.js";
import type { Column } from "../parts.js";
import { amounts, day, instant, route, STATUS_WORDS } from "../words.js";

export const TRIP_COLUMNS: Column<ListedTrip>[] = [
  {
    head: "Trip",
    cell: ({ id, createdAt }) => (
      <Pair main={<Link to={`/trips/${id}`}>{id}</Link>}>{instant(createdAt)}</Pair>
    ),
  },
  { head: "Traveller", cell: ({ name, traveller }) => <Pair main={name}>{traveller}</Pair> },
  {
    head: "Route",
    cell: (row) => <Pair main={route(row.route)}>{row.startsOn && day(row.startsOn)}</Pair>,
  },
  {
    head: "Status",
    cell: (row) => (
      <div className="status">
        <Pair main={<TripBadges trip={row} />}>{row.trouble?.detail}</Pair>
      </div>
    ),
  },
  { head: "Charged", number: true, cell: ({ charged }) => amounts(...charged) || "–" },
];

export function TripBadges({ trip }: { trip: ListedTrip }): ReactElement {
  return (
    <span className="row tight">
      {!(trip.trouble && trip.status === "booked") && <StatusBadge status={trip.status} />}
      {trip.trouble && <Badge tone="warn">{trip.trouble.label}</Badge>}
      {trip.rules.length > 0 && <Badge>Exception</Badge>}
      {trip.selfReported && <Badge>Self-reported</Badge>}
    </span>
  );
}

export function TripsPage(): ReactElement {
  const [query, setQuery] = useQuery();
  const list = useData<TripList>(useDebounced(withQuery("/trips", query), 150));
  const filter = (name: string, value: string): void => setQuery({ [name]: value, after: "" });
  const bound = (name: string): object => ({
    value: query[name] ?? "",
    onChange: ({ target }: { target: { value: string } }) => filter(name, target.value),
  });
  return (
    <Page title="Trips">
      <div className="filters" role="search">
        <Search
          label="Search"
          hint="Name, city, ticket or confirmation"
          value={query["q"]}
          onChange={(value) => filter("q", value)}
        />
        <Field label="Status">
          <select {...bound("status")}>
            <option value="">Any</option>
            {Object.entries(STATUS_WORDS).map(([status, [words]]) => (
              <option key={status} value={status}>
                {words}
              </option>
            ))}
          </select>
        </Field>
        <Field label="Kind">
          <select {...bound("only")}>
            <option value="">Any</option>
            <option value="exceptions">Exceptions</option>
            <option value="self_reported">Self-reported</option>
          </select>
        </Field>
        <Field label="Starts from">
          <input type="date" max="9999-12-31" {...bound("from")} />
        </Field>
        <Field label="Starts by">
          <input type="date" max="9999-12-31" {...bound("to")} />
        </Field>
      </div>
      <Loaded from={list}>
        {({ trips, more }) =>
          trips.length > 0 ? (
            <>
              <Table label="Trips" columns={TRIP_COLUMNS} rows={trips} />
              <Pager
                first={
                  !!query["after"] && {
                    label: "Newest trips",
                    to: withQuery("/trips", { ...query, after: "" }),
                  }
                }
                next={
                  more && {
                    label: "Older trips",
                    to: withQuery("/trips", { ...query, after: trips.at(-1)?.id }),
                  }
                }
              />
            </>
          ) : Object.keys(query).length > 0 ? (
            <Empty title="No trip matches">
              Try fewer words, or <Link to="/trips">clear the filters</Link>.
            </Empty>
          ) : (
            <Empty title="No trips yet">They appear as people write to Wayleave in chat.</Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
