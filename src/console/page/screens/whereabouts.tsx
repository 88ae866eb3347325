import { useState, type ReactElement } from "react";
import { Link } from "wouter";
import type { Whereabouts } from "../../../admin/reports/whereabouts.js";
import { notesOn, whenAt } from "../../../admin/whereabouts/notes.js";
import type { Reading } from "../../../admin/whereabouts/search.js";
import type { Traveller } from "../../../admin/whereabouts/travellers.js";
import { useData, useDebounced, withQuery } from "../api.js";
import { useQuery } from "../navigation.js";
import {
  Badge,
  Button,
  Card,
  DownloadButton,
  Empty,
  Field,
  Loaded,
  Page,
  Pair,
  Search,
  Table,
  useFrame,
  type Column,
} from "../parts.js";
import { counted, day, days, READERS_ZONE } from "../words.js";
import { AskButton } from "./safety/ask.js";
import { OpenQuestions, QuestionsPage } from "./safety/questions.js";
import { TallyPage } from "./safety/tally.js";
import { TRIP_COLUMNS } from "./trips.js";

const MOST_COUNTRIES = 12;

const COLUMNS: Column<Traveller>[] = [
  {
    head: "Who",
    cell: ({ tripId, name, email, department }) => (
      <Pair main={<Link to={`/trips/${tripId}`}>{name}</Link>}>
        {[email, department].filter(Boolean).join(" · ")}
      </Pair>
    ),
  },
  {
    head: "Where",
    cell: (traveller) => (
      <>
        {traveller.stops.map((stop, index) => {
          const place = `${stop.city}, ${stop.country}`;
          return (
            <p key={index} className="stop">
              <Pair main={stop.how === "staying" ? <strong>{place}</strong> : place}>
                {whenAt(stop, day)}
              </Pair>
            </p>
          );
        })}
        <span className="row tight">
          {notesOn(traveller).map((note) => (
            <Badge key={note} tone="warn">
              {note}
            </Badge>
          ))}
        </span>
      </>
    ),
  },
  {
    head: "Bookings, in local time",
    cell: ({ flights, hotel, car }) => (
      <>
        {flights.map((flight) => (
          <p key={flight}>{flight}</p>
        ))}
        {car && <p>Car from {car}</p>}
        <p className={hotel ? "" : "soft"}>{hotel ?? "No hotel on record"}</p>
      </>
    ),
  },
];

export function WhereaboutsPage(): ReactElement {
  const [{ question, questions }] = useQuery();
  if (question) return <TallyPage key={question} id={question} />;
  return questions ? <QuestionsPage skip={questions} /> : <ListPage />;
}

function quickChoices(today: string): { label: string; from: string; to: string }[] {
  const after = (count: number): string =>
    new Date(Date.parse(today) + count * 86_400_000).toISOString().slice(0, 10);
  const monday = 8 - (new Date(today).getUTCDay() || 7);
  return [
    { label: "Today", from: today, to: today },
    { label: "Tomorrow", from: after(1), to: after(1) },
    { label: "Next 7 days", from: today, to: after(6) },
    { label: "Next week", from: after(monday), to: after(monday + 6) },
    { label: "Next 30 days", from: today, to: after(29) },
  ];
}

function ListPage(): ReactElement {
  const [query, setQuery] = useQuery();
  const { now } = useFrame();
  // The admin's own today, which is not always the server's.
  const today = new Date(now).toLocaleDateString("sv");
  const { q, all, date = today, from = date, to = from } = query;
  // A date field keeps what is half typed in it, so it is made afresh when something else sets it.
  const [choices, setChoices] = useState(0);
  const path = withQuery("/whereabouts", { q, from, to, all, zone: READERS_ZONE });
  const found = useData<Whereabouts>(useDebounced(path, 150));
  return (
    <Page
      title="Who is where"
      intro="By tickets, rooms and cars, those booked elsewhere included. Dates and times are each place's own."
      aside={<Link to="/whereabouts?questions=0">Past questions</Link>}
    >
      <OpenQuestions />
      <div className="filters" role="search">
        <Search
          label="Places or people"
          hint="UK, Europe, Heathrow, a name, a team"
          value={q}
          onChange={(value) => setQuery({ q: value })}
        />
        <Field label="From">
          <input
            key={choices}
            type="date"
            max="2999-12-31"
            defaultValue={from}
            onChange={({ target }) => setQuery({ from: target.value, date: "" })}
          />
        </Field>
        <Field label="To">
          <input
            key={`${choices} ${from}`}
            type="date"
            max="2999-12-31"
            defaultValue={to}
            onChange={({ target }) => setQuery({ to: target.value })}
          />
        </Field>
      </div>
      <div className="row tight" role="group" aria-label="Dates">
        {quickChoices(today).map(({ label, ...range }) => {
          const isChosen = range.from === from && range.to === to;
          const choose = (): void => {
            // Today is left out of the address, so that a page that stays open moves on at midnight.
            const isToday = range.to === today;
            setQuery({
              date: "",
              from: isToday ? "" : range.from,
              to: range.from === range.to ? "" : range.to,
            });
            setChoices(choices + 1);
          };
          return (
            <Button
              key={label}
              tone={isChosen ? undefined : "quiet"}
              aria-pressed={isChosen}
              onClick={choose}
            >
              {label}
            </Button>
          );
        })}
      </div>
      <Loaded from={found}>{(list) => <Results list={list} />}</Loaded>
    </Page>
  );
}

function ReadAs({ reading, q }: { reading: Reading; q: string }): ReactElement {
  const [, setQuery] = useQuery();
  const { typed, places, words, count, isKnown, suggestions } = reading;
  if (!isKnown) {
    return (
      <div className="notice warn stack">
        <p>
          Wayleave knows no place called “<bdi>{typed}</bdi>”, and it matches no person, department,
          flight or hotel here. Check the spelling, or try a region, country, state, city or
          airport. Dates go in From and To.
        </p>
        {suggestions.length > 0 && (
          <div className="row">
            {suggestions.map((name) => (
              <Button key={name} onClick={() => setQuery({ q: q.replace(typed, () => name) })}>
                Search for {name}
              </Button>
            ))}
          </div>
        )}
      </div>
    );
  }
  const meanings = [...places, ...(words ? [`people or bookings that match “${words}”`] : [])];
  return (
    <p>
      “<bdi>{typed}</bdi>” is read as <strong>{meanings.join("; ")}</strong>:{" "}
      {count > 0 ? counted(count, "person", "people") : "nobody"}.
    </p>
  );
}

function Results({ list }: { list: Whereabouts }): ReactElement {
  const [, setQuery] = useQuery();
  const { mayAct } = useFrame();
  const { q, from, to, total, readings, countries, travellers, disrupted } = list;
  // What is on show, which is not yet what was last typed while an answer is on its way.
  const search = { q, from, to, zone: READERS_ZONE };
  const isUnderstood = readings.every(({ isKnown }) => isKnown);
  return (
    <>
      {readings.length > 0 && (
        <div className="stack" role="status">
          {readings.map((reading) => (
            <ReadAs key={reading.typed} reading={reading} q={q} />
          ))}
        </div>
      )}
      {total === 0 && isUnderstood && (
        <Empty title={readings.length > 0 ? "Nobody is there" : "Nobody is travelling"}>
          No booking {readings.length > 0 && "like that "}covers {days(from, to)}. Try other dates
          {readings.length > 0 && " or a wider place"}. Wayleave knows only what was booked or
          recorded in it.
        </Empty>
      )}
      {total > 0 && (
        <>
          <div className="row between">
            <h2>
              {counted(total, "traveller")}, {days(from, to)}
            </h2>
            <div className="row">
              <DownloadButton path={withQuery("/whereabouts.csv", search)}>
                Download CSV
              </DownloadButton>
              {mayAct && <AskButton search={search} />}
            </div>
          </div>
          {readings.length === 0 && (
            <div className="row">
              {countries.slice(0, MOST_COUNTRIES).map(({ name, value }) => (
                <Button key={name} onClick={() => setQuery({ q: name })}>
                  {name} <span className="count">{value}</span>
                </Button>
              ))}
              {countries.length > MOST_COUNTRIES && (
                <span className="soft">and {countries.length - MOST_COUNTRIES} more</span>
              )}
            </div>
          )}
          {total > travellers.length && (
            <p className="notice warn">
              These are the first {travellers.length}. The CSV and “Are you safe?” take in all{" "}
              {total.toLocaleString("en")}.{" "}
              <button type="button" className="link" onClick={() => setQuery({ all: "true" })}>
                Show them all
              </button>
            </p>
          )}
          <Table label="Travellers" columns={COLUMNS} rows={travellers} />
          {travellers.some(({ noReturn }) => noReturn) && (
            <p className="soft">
              Somebody with no return booked stays listed until a later booking takes them
              elsewhere, or for {list.lingerDays} days after their last booking there.
            </p>
          )}
        </>
      )}
      {disrupted.length > 0 && (
        <Card
          tone="warn"
          title="Disrupted now"
          note={`Anywhere, whatever the search.${list.hasMoreDisrupted ? ` These are the soonest ${disrupted.length}.` : ""}`}
        >
          <Table label="Disrupted trips" columns={TRIP_COLUMNS} rows={disrupted} />
        </Card>
      )}
    </>
  );
}
