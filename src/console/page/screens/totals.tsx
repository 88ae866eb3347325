import { useState, type ReactElement } from "react";
import type { Total, Totals, GROUPINGS } from "../../../admin/finance/totals.js";
import type { Reports } from "../../../admin/reports/spend.js";
import type { Figures } from "../../../store/transactions/totals.js";
import { useData, withQuery } from "../api.js";
import { useQuery } from "../navigation.js";
import { Button, Card, Field, Loaded, Pair, Table, type Column } from "../parts.js";
import { amounts, counted, label, month, route } from "../words.js";

const HEADS: Record<(typeof GROUPINGS)[number], string> = {
  month: "Month",
  traveller: "Traveller",
  department: "Department",
  cost_centre: "Cost centre",
  legal_entity: "Legal entity",
  ledger_account: "Ledger account",
  supplier: "Supplier",
  vendor: "Airline or hotel",
  route: "Route",
  kind: "Kind",
};

const SHOWN_AT_FIRST = 12;

type Sum = [head: string, of: (figures: Figures) => number];

const SUMS: Sum[] = [
  ["Charges", ({ charges }) => charges],
  ["Change fees", ({ fees }) => fees],
  ["Refunds", ({ refunds }) => refunds],
  ["Net", ({ net }) => net],
  ["Kept as fees", ({ cancellationFees }) => cancellationFees],
  ["Forfeited", ({ forfeits }) => forfeits],
  ["Credit", ({ creditGiven, creditUsed }) => creditGiven - creditUsed],
];

export function TotalsCard({ reports }: { reports: Reports }): ReactElement {
  const { from, to, currency, questions, questionLabels, hasConverted } = reports;
  const [{ by = "month" }, setQuery] = useQuery();
  const totals = useData<Totals>(withQuery("/reports/totals", { from, to, currency, by }));
  const heads = new Map([
    ...Object.entries(HEADS),
    ...questions.map(
      (name) => [`answer:${name}`, `Answer: ${questionLabels[name] ?? label(name)}`] as const,
    ),
  ]);
  return (
    <Card
      title="Totals"
      note={`${currency}. The last three columns are parts of earlier charges that a cancellation did not refund.`}
      aside={
        <Field label="Total by">
          <select value={by} onChange={({ target }) => setQuery({ by: target.value })}>
            {[...heads].map(([value, head]) => (
              <option key={value} value={value}>
                {head}
              </option>
            ))}
          </select>
        </Field>
      }
    >
      <Loaded from={totals}>
        {(data) => (
          <TotalsTable key={data.by} totals={data} head={heads.get(data.by) ?? "Answer"} />
        )}
      </Loaded>
      {hasConverted && (
        <p className="soft">
          Each transaction is converted at its own day's rate. So a booking in another currency can
          leave a net even when it was voided or refunded in full: that is an exchange difference.
        </p>
      )}
    </Card>
  );
}

function TotalsTable({ totals, head }: { totals: Totals; head: string }): ReactElement {
  const { by, currency, rows, all } = totals;
  const [isWhole, setWhole] = useState(false);
  if (rows.length === 0) return <p className="no-chart soft">No transaction is in this period.</p>;

  const shown = isWhole || by === "month" ? rows : rows.slice(0, SHOWN_AT_FIRST);
  const others = rows.length - shown.length;
  const rest = { ...all, name: totals.hasOthers ? "All others" : counted(others, "other") };
  for (const figure of Object.keys(all) as (keyof Figures)[])
    for (const row of shown) rest[figure] -= row[figure];

  const columns: Column<Total>[] = [
    { head, cell: (row) => <Pair main={row.name}>{remarksOn(row)}</Pair> },
    ...SUMS.map(([name, of]): Column<Total> => ({
      head: name,
      number: true,
      cell(row) {
        const text = amounts({ amountMinorUnits: of(row), currency }).replace(` ${currency}`, "");
        if (name === "Net") return <strong>{text}</strong>;
        return of(row) === 0 ? <span className="soft">–</span> : text;
      },
    })),
  ];
  return (
    <div className="totals stack">
      <Table
        label={`Totals by ${head}`}
        columns={columns}
        rows={[
          ...shown.map((row) => ({ ...row, name: nameOf(by, row.name) })),
          ...(others > 0 || totals.hasOthers ? [rest] : []),
          { ...all, name: "Total" },
        ]}
      />
      {shown.length < rows.length && (
        <div className="row">
          <Button onClick={() => setWhole(true)}>Show {rows.length - shown.length} more</Button>
        </div>
      )}
    </div>
  );
}

function nameOf(by: Totals["by"], name: string | null): string {
  if (name === null) return by.startsWith("answer:") ? "No answer, or erased" : "None";
  if (by === "month") return month(name, "numeric");
  if (by === "route") return route(name);
  return by === "kind" ? label(name) : name;
}

function remarksOn({ email, withoutRate, approximate }: Total): string {
  return [
    email,
    withoutRate > 0 && `${withoutRate.toLocaleString("en")} with no rate`,
    approximate > 0 && `${approximate.toLocaleString("en")} approximate`,
  ]
    .filter(Boolean)
    .join(" · ");
}
