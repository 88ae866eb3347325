// Upload a statement, and see it sorted by how it compares with the books.
import { useState, type ReactElement, type ReactNode } from "react";
import { Link } from "wouter";
import { GROUP_NAMES } from "../../../admin/statements/groups.js";
import { FIELD_NAMES, withFieldNames } from "../../../admin/statements/option-names.js";
import { MAX_STATEMENT_BYTES } from "../../../admin/statements/options.js";
import type {
  ListedTransaction,
  ReportLine,
  StatementReport,
} from "../../../admin/statements/reconcile.js";
import { call, useAction, withQuery } from "../api.js";
import { Button, Card, Empty, Field, Page, Pair, Problem, Table, useFrame } from "../parts.js";
import type { Column } from "../parts.js";
import { amounts, counted, day, label, type Tone } from "../words.js";

const PAGE_ROWS = 200;

const tripLink = ({ tripId }: { tripId: string | null }): ReactNode =>
  tripId ? <Link to={`/trips/${tripId}`}>{tripId}</Link> : "–";

const LINE_COLUMNS: Column<ReportLine>[] = [
  { head: "Date", cell: ({ date, row }) => <Pair main={day(date)}>Row {row}</Pair> },
  { head: "Line", cell: ({ description, note }) => <Pair main={description || "–"}>{note}</Pair> },
  {
    head: "Amount",
    number: true,
    cell: ({ amount, foreignAmount }) => (
      <Pair main={amounts(amount)}>{foreignAmount && amounts(foreignAmount)}</Pair>
    ),
  },
];
const TRIP_LINE_COLUMNS = LINE_COLUMNS.toSpliced(2, 0, {
  head: "Trip",
  cell: (line) => <Pair main={tripLink(line)}>{line.vendor}</Pair>,
});

const TRANSACTION_COLUMNS: Column<ListedTransaction>[] = [
  { head: "Date", cell: ({ date }) => day(date) },
  {
    head: "Transaction",
    cell: ({ type, vendor, confirmation, tickets, source }) => (
      <Pair main={[label(type), vendor].filter(Boolean).join(" · ")}>
        {[confirmation, ...tickets, source === "self_reported" && "self-reported"]
          .filter(Boolean)
          .join(" · ")}
      </Pair>
    ),
  },
  { head: "Trip", cell: tripLink },
  { head: "Amount", number: true, cell: ({ amount }) => amounts(amount) },
];

const SKIPPED_COLUMNS: Column<StatementReport["skipped"][number]>[] = [
  { head: "Row", cell: ({ row }) => row },
  { head: "Text", cell: ({ text }) => <bdi>{text}</bdi> },
];

export function StatementPage(): ReactElement {
  const { mayAct, seesWords } = useFrame();
  const [report, setReport] = useState<StatementReport | null>(null);
  const { onSubmit, busy, problem } = useAction();

  async function match(fields: FormData): Promise<void> {
    const { file, ...options } = Object.fromEntries(fields);
    setReport(null);
    const path = withQuery("/statement", options as Record<string, string>);
    // One byte past the limit is enough for the server to refuse it.
    const start = (file as File).slice(0, MAX_STATEMENT_BYTES + 1);
    setReport(await call<StatementReport>("POST", path, start));
  }
  const isAuditor = !mayAct && seesWords;
  if (isAuditor) {
    return (
      <Page title="Statement">
        <Empty title="Only admins and finance can upload a statement">
          Reports has the transactions.
        </Empty>
      </Page>
    );
  }
  return (
    <Page title="Statement" intro="Compare a card's or a supplier's statement with the books.">
      <Card
        title="Upload"
        note="CSV or Excel, as the bank saves it, up to 10 MB and 50,000 lines. Nothing of it is stored."
      >
        <form className="stack" onChange={() => setReport(null)} onSubmit={onSubmit(match)}>
          <div className="filters">
            <Field label="Statement file">
              <input type="file" name="file" required />
            </Field>
            <Button tone="primary" type="submit" aria-busy={busy}>
              Match
            </Button>
          </div>
          <Problem text={problem && withFieldNames(problem)} />
          <Options isWanted={problem?.includes(" --") ?? false} />
        </form>
      </Card>
      {report && <Result report={report} />}
    </Page>
  );
}

function Options({ isWanted }: { isWanted: boolean }): ReactElement {
  return (
    <details open={isWanted || undefined}>
      <summary>Options</summary>
      <div className="filters">
        <Field label={FIELD_NAMES["date-order"]}>
          <select name="dateOrder">
            <option value="">Work it out</option>
            <option value="dmy">Day first</option>
            <option value="mdy">Month first</option>
          </select>
        </Field>
        <Field label={FIELD_NAMES.charges}>
          <select name="charges">
            <option value="">Work it out</option>
            <option value="positive">Positive</option>
            <option value="negative">Negative</option>
          </select>
        </Field>
        <Field label={FIELD_NAMES.currency}>
          <input name="currency" maxLength={3} size={6} />
        </Field>
        <Field label={FIELD_NAMES["amount-column"]}>
          <input name="amountColumn" placeholder="A header or a letter" />
        </Field>
        <Field label={FIELD_NAMES.sheet}>
          <input name="sheet" />
        </Field>
        <Field label="First day">
          <input type="date" name="from" />
        </Field>
        <Field label="Last day">
          <input type="date" name="to" />
        </Field>
      </div>
    </details>
  );
}

function Result({ report }: { report: StatementReport }): ReactElement {
  const { from, to, reading, summary, lines, notOnStatement, skipped } = report;
  const having = (wanted: ReportLine["status"]) => ({
    title: GROUP_NAMES[wanted],
    rows: lines.filter(({ status }) => status === wanted),
  });
  return (
    <>
      <p className="soft" role="status">
        {counted(lines.length, "line")}, for {day(from)} to {day(to)}. {withFieldNames(reading)}
      </p>
      <dl className="headlines">
        {summary
          .filter(
            ({ group, count }) => group !== "not_a_purchase" && (group !== "possible" || count > 0),
          )
          .map(({ group, count, totals }) => (
            <div key={group}>
              <dt>{GROUP_NAMES[group]}</dt>
              <dd>
                {count.toLocaleString("en")} <small>{amounts(...totals)}</small>
              </dd>
            </div>
          ))}
      </dl>
      <Group {...having("differs")} columns={TRIP_LINE_COLUMNS} tone="bad" />
      <Group
        {...having("possible")}
        note="The amount and date fit, but the line does not name the airline, hotel or supplier. Check each one."
        columns={TRIP_LINE_COLUMNS}
        tone="warn"
      />
      <Group {...having("no_trip")} columns={LINE_COLUMNS} tone="warn" />
      <Group
        title={GROUP_NAMES.not_on_statement}
        note="In the books for these days, and on no line. They may be on another card, or the next statement."
        rows={notOnStatement}
        columns={TRANSACTION_COLUMNS}
        tone="warn"
      />
      <Group {...having("matched")} columns={TRIP_LINE_COLUMNS} />
      <Group
        {...having("not_a_purchase")}
        note="Payments to the card, top-ups, interest, the bank's fees and balances."
        columns={LINE_COLUMNS}
      />
      <Group
        title={GROUP_NAMES.skipped}
        note="Totals, notes and declined payments: whatever has no date or moved no money."
        rows={skipped}
        columns={SKIPPED_COLUMNS}
      />
    </>
  );
}

type GroupProps<Row> = {
  title: string;
  note?: string;
  tone?: Tone;
  rows: Row[];
  columns: Column<Row>[];
};

function Group<Row>({ rows, columns, ...card }: GroupProps<Row>): ReactNode {
  const [shownCount, setShownCount] = useState(PAGE_ROWS);
  if (rows.length === 0) return null;
  return (
    <Card {...card}>
      <Table label={card.title} columns={columns} rows={rows.slice(0, shownCount)} />
      {rows.length > shownCount && (
        <div className="row">
          <Button onClick={() => setShownCount(shownCount * 3)}>
            Show more ({(rows.length - shownCount).toLocaleString("en")} left)
          </Button>
        </div>
      )}
    </Card>
  );
}
