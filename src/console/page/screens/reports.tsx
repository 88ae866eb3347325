import type { ReactElement } from "react";
import { minorUnitDigits } from "../../../travel/money.js";
import type { Bar, Caveat, Reports } from "../../../admin/reports/spend.js";
import { useData, withQuery } from "../api.js";
import { ByMonth, Ranking } from "../charts.js";
import { useQuery } from "../navigation.js";
import { Card, DownloadButton, Field, Loaded, Page, useFrame } from "../parts.js";
import { amounts, counted, duration, label, month, route } from "../words.js";
import { TotalsCard } from "./totals.js";

const YEARS_OFFERED = 5;

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const sumOf = (bars: Bar[]): number => sum(bars.map(({ value }) => value));
const percent = (part: number): string => `${Math.round(100 * part)}%`;
const dollars = (microUsd: number): string =>
  amounts({ amountMinorUnits: Math.round(microUsd / 10_000), currency: "USD" });

export function ReportsPage(): ReactElement {
  const [query, setQuery] = useQuery();
  const reports = useData<Reports>(withQuery("/reports", { ...query, by: undefined }));
  const { timeZone = "UTC", isTrial } = reports.data ?? {};
  const now = new Date(useFrame().now);
  const part = (which: "year" | "month"): number =>
    Number(now.toLocaleDateString("en", { [which]: "numeric", timeZone }));
  const [year, thisMonth] = [part("year"), part("month") - 1];
  const recent = Array.from({ length: 12 * YEARS_OFFERED }, (_, back) =>
    new Date(Date.UTC(year, thisMonth - back)).toISOString().slice(0, 7),
  );
  const { from = reports.data?.from, to = reports.data?.to } = query;
  const choice = (name: string, caption: string, value = ""): ReactElement => (
    <Field label={caption}>
      <select value={value} onChange={({ target }) => setQuery({ from, to, [name]: target.value })}>
        {[...new Set([...recent, value])].filter(Boolean).map((one) => (
          <option key={one} value={one}>
            {month(one, "numeric")}
          </option>
        ))}
      </select>
    </Field>
  );
  return (
    <Page
      title="Reports"
      intro={
        reports.data &&
        `Months are in ${timeZone}.${isTrial ? " This is a trial, so sandbox bookings count." : ""}`
      }
      aside={
        <div className="filters">
          {choice("from", "From", from)}
          {choice("to", "To", to)}
          {reports.data && reports.data.currencies.length > 1 && (
            <Field label="Currency">
              <select
                value={reports.data.currency}
                onChange={({ target }) => setQuery({ currency: target.value })}
              >
                {reports.data.currencies.map((currency) => (
                  <option key={currency}>{currency}</option>
                ))}
              </select>
            </Field>
          )}
          <DownloadButton path={withQuery("/reports/finance.csv", { from, to })}>
            CSV for finance
          </DownloadButton>
        </div>
      }
    >
      <Loaded from={reports}>{(data) => <Charts reports={data} />}</Loaded>
    </Page>
  );
}

function RateNotice(props: { of: Caveat; tone: string; children: string }): ReactElement | null {
  const { transactions, amounts: sums } = props.of;
  if (transactions === 0) return null;
  return (
    <p className={`notice ${props.tone}`}>
      {props.children} {counted(transactions, "transaction")}: {amounts(...sums)}.
    </p>
  );
}

function Charts({ reports }: { reports: Reports }): ReactElement {
  const { currency, currencies, compliance, running, medianMinutesToApprove: median } = reports;
  const money = {
    show: (amountMinorUnits: number) => amounts({ amountMinorUnits, currency }),
    brief: (value: number) => compact.format(value / 10 ** minorUnitDigits(currency)),
    empty: "Nothing was bought in this period.",
  };
  const cost = (key: "searchMicroUsd" | "modelMicroUsd", title: string): ReactElement => (
    <Card title={title} note={`${dollars(sum(running.map((row) => row[key])))} in all`}>
      <ByMonth
        bars={running.map((row) => ({ name: row.month, value: row[key] }))}
        show={dollars}
        brief={(value) => (value < 1e7 ? (value / 1e6).toFixed(2) : compact.format(value / 1e6))}
        empty="Nothing was spent in this period."
      />
    </Card>
  );
  const booked = sum(compliance.map((row) => row.booked));
  const others = currencies.filter((one) => one !== currency).join(", ");
  const headlines = [
    ["Spend", money.show(sumOf(reports.spendByMonth))],
    ["Trips booked", booked.toLocaleString("en")],
    ["In policy", booked ? percent(sum(compliance.map((row) => row.inPolicy)) / booked) : "–"],
    ["Median time to approve", median === null ? "–" : duration(median)],
  ];
  return (
    <>
      <dl className="headlines">
        {headlines.map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <RateNotice of={reports.withoutRate} tone="bad">
        No exchange rate was known, so the totals leave out
      </RateNotice>
      <RateNotice of={reports.approximate} tone="warn">
        The totals use an approximate, built-in exchange rate for
      </RateNotice>
      <Card
        title="Spend by month"
        note={`${currency}, less refunds, by the month in which the money moved.${others && ` What was entered while the policy was in ${others} is not included.`}`}
      >
        <ByMonth bars={reports.spendByMonth} {...money} />
      </Card>
      <TotalsCard reports={reports} />
      <div className="grid">
        <Card title="Spend by department">
          <Ranking bars={reports.spendByDepartment} {...money} />
        </Card>
        <Card title="Spend by route">
          <Ranking
            bars={reports.spendByRoute.map(({ name, value }) => ({ name: route(name), value }))}
            {...money}
          />
        </Card>
        <Card
          title="Share in policy"
          note="Of the trips booked in each month, and not cancelled in it"
        >
          <ByMonth
            bars={compliance.map((row) => ({
              name: row.month,
              value: row.booked ? row.inPolicy / row.booked : null,
            }))}
            top={1}
            show={percent}
            brief={percent}
            empty="No trip was booked in this period."
          />
        </Card>
        <Card title="Exceptions by rule" note="Bought, or put to an approver">
          <Ranking
            bars={reports.exceptionsByRule.map(({ name, value }) => ({ name: label(name), value }))}
            show={(value) => counted(value, "trip")}
            empty="No rule was broken in this period."
          />
        </Card>
        <Card title="Time to approve" note="From the request to the last answer, yes or no">
          <Ranking
            bars={reports.timeToApprove}
            show={(value) => counted(value, "request")}
            empty="No request was answered in this period."
          />
        </Card>
        <Card
          title="Money lost to waiting"
          note={`${money.show(sumOf(reports.lostByMonth))} in prices that rose before approval`}
        >
          <ByMonth bars={reports.lostByMonth} {...money} empty="No price rose during a wait." />
        </Card>
        <Card
          title="Saved by rebooking"
          note={`${money.show(sumOf(reports.savedByMonth))} on rooms whose price fell after they were booked`}
        >
          <ByMonth
            bars={reports.savedByMonth}
            {...money}
            empty="No room was rebooked at a lower price."
          />
        </Card>
        {cost("searchMicroUsd", "Search cost")}
        {cost("modelMicroUsd", "Model cost")}
        <Card
          title="Airline credit given"
          note="Given instead of refunds, at any time, less what has been used."
        >
          <Ranking bars={reports.creditByAirline} {...money} empty="No airline has given credit." />
        </Card>
        <Card
          title="CO₂ from flights and trains"
          note={`Tonnes, less cancellations. Suppliers gave a figure for ${reports.flightsWithCo2.toLocaleString("en")} of ${counted(reports.flights, "booking")}.`}
        >
          <ByMonth
            bars={reports.co2KgByMonth}
            show={(kg) => `${kg.toLocaleString("en")} kg`}
            brief={(kg) => compact.format(kg / 1000)}
            empty="No supplier gave a figure in this period."
          />
        </Card>
      </div>
    </>
  );
}
