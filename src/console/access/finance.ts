// All that the finance role can reach: money, and nothing that anyone typed as a reason, a comment or
// a message. Its requests never meet the other routes, so a new one is closed until it is listed here.
import express from "express";
import { answersShown, bookkeepingIn, WITHHELD } from "../../admin/finance/bookkeeping.js";
import type { Total, Totals } from "../../admin/finance/totals.js";
import type { Reports } from "../../admin/reports/spend.js";
import { HttpError } from "../../api/http/errors.js";
import type { Figures } from "../../store/transactions/totals.js";
import { budgets } from "../finance/budgets.js";
import type { ApiRequest } from "../handler.js";
import { overview, type Overview } from "../overview.js";
import { receipt } from "../receipts.js";
import { financeCsv, reports, totals } from "../finance/reports.js";
import { fileBody, send } from "../routes.js";
import { requireCsrfToken, showSession, signOut } from "../session.js";
import { matchStatement } from "../finance/statements.js";
import { trip, trips, type TripPage } from "../trips.js";

/** Mount it behind `requireSession`, in place of `apiRoutes`. */
export const financeRoutes: express.Router = express
  .Router()
  .get("/session", send(showSession))
  .delete("/session", requireCsrfToken, send(signOut))
  .get("/overview", send(financeOverview))
  .get("/trips", send(trips))
  .get("/trips/:id", send(financeTrip))
  .get("/trips/:id/receipt", send(receipt))
  .get("/reports", send(financeReports))
  .get("/reports/totals", send(financeTotals))
  .get("/reports/finance.csv", send(csv))
  .get("/budgets", send(budgets))
  .post("/statement", requireCsrfToken, fileBody, send(matchStatement))
  .use(() => {
    const message = "The finance role does not cover this. Ask an admin.";
    throw new HttpError(403, "not_for_finance", message);
  });

async function financeOverview(request: ApiRequest): Promise<Overview> {
  const { now, buying } = await overview(request);
  return { now, buying, attention: 0, approvals: 0, delivery: [], webhooks: null };
}

/** Field by field, so that one which is added to the page is not shown until it is chosen here. */
async function financeTrip(request: ApiRequest): Promise<TripPage> {
  const whole = await trip(request);
  const { shown } = await bookkeepingIn(request.engine.policies);
  return {
    id: whole.id,
    status: whole.status,
    traveller: whole.traveller,
    name: whole.name,
    route: whole.route,
    startsOn: whole.startsOn,
    createdAt: whole.createdAt,
    selfReported: whole.selfReported,
    inPolicy: whole.inPolicy,
    rules: whole.rules,
    charged: whole.charged,
    trouble: whole.trouble,
    sandbox: whole.sandbox,
    orders: whole.orders,
    transactions: whole.transactions,
    answers: answersShown(whole.answers, shown),
    questionLabels: whole.questionLabels,
    audit: whole.audit,
    signOffs: [],
    offers: { cancel: false, change: null },
    summary: [],
    timeline: [],
  };
}

async function financeReports(request: ApiRequest): Promise<Reports> {
  const { questions } = await bookkeepingIn(request.engine.policies);
  return { ...(await reports(request)), questions };
}

/** Free text makes one row, since a row for each would show who gave the same reason. */
async function financeTotals(request: ApiRequest): Promise<Totals> {
  const whole = await totals(request);
  const question = /^answer:(.*)/s.exec(whole.by)?.[1];
  if (question === undefined) return whole;
  const { shown } = await bookkeepingIn(request.engine.policies);
  const named = whole.rows.map((row) => ({ ...row, name: row.name && shown(question, row.name) }));
  const withheld = named.filter(({ name }) => name === WITHHELD);
  const rows = named.filter(({ name }) => name !== WITHHELD);
  if (withheld.length > 0) {
    const sum: Total = { ...whole.all, name: WITHHELD };
    for (const figure of Object.keys(whole.all) as (keyof Figures)[])
      sum[figure] = withheld.reduce((total, row) => total + row[figure], 0);
    rows.push(sum);
  }
  return { ...whole, rows };
}

async function csv(request: ApiRequest): Promise<unknown> {
  return financeCsv(request, (await bookkeepingIn(request.engine.policies)).shown);
}
