import { useEffect, useRef, type ReactElement } from "react";
import { Link } from "wouter";
import { APPROVER_WORDS } from "../../../../policy/form/fields.js";
import { titleOf } from "../../../../policy/form/sentences.js";
import type { Change, Tally } from "../../../../policy/replay.js";
import type { Money } from "../../../../travel/money.js";
import type { Replayed } from "../../../policy.js";
import { Card, Pair, Table, type Column } from "../../parts.js";
import { amounts, counted } from "../../words.js";

const CHANGES: Record<Change, string> = {
  blocked: "Been blocked",
  needs_approval: "Needed approval",
  other_approvers: "Gone to other approvers",
  no_approval: "Needed no approval",
};

function approverWords(names: string): string {
  return names
    .split(" or ")
    .map((name) => APPROVER_WORDS[name] ?? (name.includes("@") ? name : titleOf(name)))
    .join(" or ");
}

const CHANGE_COLUMNS: Column<Replayed["changes"][number]>[] = [
  {
    head: "Trip",
    cell: ({ id, traveller }) => (
      <Pair main={<Link to={`/trips/${id}`}>{id}</Link>}>{traveller}</Pair>
    ),
  },
  {
    head: "Would have",
    cell: ({ change, approvers }) => (
      <Pair main={CHANGES[change]}>{approvers.map(approverWords).join("; ")}</Pair>
    ),
  },
  { head: "Why", cell: ({ reasons }) => reasons.join("; ") },
];

function Tallies({
  head,
  rows,
  words,
}: {
  head: string;
  rows: Tally[];
  words: (name: string) => string;
}): ReactElement | null {
  const columns: Column<Tally>[] = [
    { head, cell: ({ name }) => words(name) },
    { head: "Current policy", number: true, cell: ({ before }) => before },
    { head: "With the edit", number: true, cell: ({ after }) => after },
  ];
  return rows.length > 0 ? <Table label={head} columns={columns} rows={rows} /> : null;
}

function difference(sums: Money[]): string {
  const parts = sums
    .filter(({ amountMinorUnits }) => amountMinorUnits !== 0)
    .map(({ amountMinorUnits, currency }) => {
      const size = amounts({ amountMinorUnits: Math.abs(amountMinorUnits), currency });
      return `${size} ${amountMinorUnits < 0 ? "less" : "more"}`;
    });
  return parts.join(" and ") || "the same as the current one";
}

export function ReplayCard({ replay }: { replay: Replayed }): ReactElement {
  const { trips, changed, changes, spend } = replay;
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => card.current?.focus(), [replay]);
  return (
    <div ref={card} tabIndex={-1}>
      <Card
        title="Replay"
        note={
          trips === 0
            ? "No trip has been booked or put to an approver yet."
            : `Compared with the current policy, this one changes ${changed} of ${counted(trips, "past trip")}.`
        }
      >
        {spend.paid.length > 0 && (
          <p>
            The bookings cost {amounts(...spend.paid)}. Had every booking outside the policy become
            the cheapest compliant offer, the edited policy would have cost{" "}
            <strong>{difference(spend.cheapestWhereNeeded)}</strong>. Had everyone always taken the
            cheapest, it would have cost <strong>{difference(spend.cheapestEverywhere)}</strong>.
            {spend.withoutCompliantOffer > 0 &&
              ` ${counted(spend.withoutCompliantOffer, "booking")} had no offer that it allows.`}
          </p>
        )}
        <div className="grid">
          <Tallies head="Rule broken" rows={replay.byRule} words={titleOf} />
          <Tallies head="Approver asked" rows={replay.byApprover} words={approverWords} />
        </div>
        {changed > 0 && <Table label="Changed trips" columns={CHANGE_COLUMNS} rows={changes} />}
        {changed > changes.length && <p className="soft">The first {changes.length} are listed.</p>}
      </Card>
    </div>
  );
}
