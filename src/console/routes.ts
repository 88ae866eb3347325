// Every route under /admin/api. Admins and auditors can read, and only admins can change anything.
// The finance role reaches none of them: its own are in access/finance.ts.
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import express, { type Request, type Response } from "express";
import { MAX_FILE_BYTES } from "../spreadsheet/sheet.js";
import { logAction } from "../store/access/admin-actions.js";
import { errorFields } from "../travel/log.js";
import { activity, overview, switchBuying } from "./overview.js";
import { approvals, reassign } from "./approvals.js";
import { attention, settle } from "./attention.js";
import { budgets, dropBudget, saveBudget } from "./finance/budgets.js";
import { cancelCase, cancelTrip, settleOneCase } from "./cases.js";
import { checklist, runChecklist } from "./first-run.js";
import { Download, type ApiRequest, type Locals } from "./handler.js";
import { lookUpPeople, people, peopleCsv } from "./people/directory.js";
import { importFile } from "./people/import.js";
import { newPerson, person, savePerson } from "./people/person.js";
import {
  applyDraft,
  catchUpDraft,
  checkDraft,
  compareVersions,
  editDraft,
  policy,
  replay,
  rollBack,
  tryDraft,
} from "./policy.js";
import { receipt } from "./receipts.js";
import { financeCsv, reports, totals } from "./finance/reports.js";
import { requireAdmin, requireCsrfToken, showSession, signOut } from "./session.js";
import { matchStatement } from "./finance/statements.js";
import { dropToken, newToken, tokens } from "./integrations/tokens.js";
import { pressInChange, showChange, verify } from "./trip-actions.js";
import { disrupted, exportOne, trip, trips } from "./trips.js";
import { whereabouts, whereaboutsCsv } from "./whereabouts/list.js";
import { askSafety, askSafetyAgain, safetyAnswers, safetyQuestions } from "./whereabouts/safety.js";
import {
  discardWebhooks,
  resendWebhooks,
  testWebhooks,
  webhooks,
} from "./integrations/webhooks.js";

export const fileBody: express.RequestHandler = express.raw({
  type: () => true,
  limit: MAX_FILE_BYTES,
});

/** Mount it behind `requireSession`. */
export const apiRoutes: express.Router = express
  .Router()
  .get("/session", send(showSession))
  .delete("/session", requireCsrfToken, send(signOut))
  .get("/overview", send(overview))
  .get("/attention", send(attention))
  .get("/disrupted", send(disrupted))
  .get("/approvals", send(approvals))
  .get("/trips", send(trips))
  .get("/trips/:id", send(trip))
  .get("/trips/:id/export", send(exportOne))
  .get("/trips/:id/verify", send(verify))
  .get("/trips/:id/change", send(showChange))
  .get("/trips/:id/receipt", send(receipt))
  .get("/whereabouts", send(whereabouts))
  .get("/whereabouts.csv", send(whereaboutsCsv))
  .get("/safety", send(safetyQuestions))
  .get("/safety/answers", send(safetyAnswers))
  .get("/reports", send(reports))
  .get("/reports/totals", send(totals))
  .get("/reports/finance.csv", send(financeCsv))
  .get("/budgets", send(budgets))
  .get("/policy", send(policy))
  .get("/policy/compare", send(compareVersions))
  .get("/people", send(people))
  .get("/people/export.csv", send(peopleCsv))
  .get("/people/:id", send(person))
  .get("/first-run", send(checklist))
  .get("/tokens", send(tokens))
  .get("/webhooks", send(webhooks))
  .get("/activity", send(activity))
  // These checks come before any body is read, so only an admin can send the server a large one.
  .post(/./, requireAdmin, requireCsrfToken)
  .post("/people/import", fileBody, send(importFile))
  .post("/statement", fileBody, send(matchStatement))
  .post(/./, express.json({ limit: "2mb" }))
  .post("/trips/:id/settle", send(settle))
  .post("/trips/:id/reassign", send(reassign))
  .post("/trips/:id/change", send(pressInChange))
  .post("/trips/:id/cancel/quote", send(cancelTrip.terms))
  .post("/trips/:id/cancel", send(cancelTrip.confirm))
  .post("/cases/:id/settle", send(settleOneCase))
  .post("/cases/:id/cancel/quote", send(cancelCase.terms))
  .post("/cases/:id/cancel", send(cancelCase.confirm))
  .post("/people", send(newPerson))
  .post("/people/look-up", send(lookUpPeople))
  .post("/people/:id", send(savePerson))
  .post("/first-run/check", send(runChecklist))
  .post("/safety", send(askSafety))
  .post("/safety/again", send(askSafetyAgain))
  .post("/buying", send(switchBuying))
  .post("/budgets", send(saveBudget))
  .post("/budgets/remove", send(dropBudget))
  .post("/tokens", send(newToken))
  .post("/tokens/revoke", send(dropToken))
  .post("/webhooks/test", send(testWebhooks))
  .post("/webhooks/resend", send(resendWebhooks))
  .post("/webhooks/discard", send(discardWebhooks))
  .post("/policy/check", send(checkDraft))
  .post("/policy/edit", send(editDraft))
  .post("/policy/catch-up", send(catchUpDraft))
  .post("/policy/try", send(tryDraft))
  .post("/policy/rollback", send(rollBack))
  .post("/policy/replay", send(replay))
  .post("/policy/apply", send(applyDraft));

/** Sends the handler's result as JSON, or as a file if it is a `Download`. */
export function send(handler: (request: ApiRequest) => Promise<unknown>) {
  return async (request: Request, response: Response<unknown, Locals>): Promise<void> => {
    const { engine, user } = response.locals;
    const result = await handler({
      ...response.locals,
      params: request.params,
      query: request.query,
      body: request.body as unknown,
      audit: (action) => logAction(engine.db, user.personId, action, engine.nowMs()),
    });
    if (!(result instanceof Download)) return void response.json(result ?? {});
    response.attachment(result.filename);
    await pipeline(Readable.from(result.chunks, { highWaterMark: 1 }), response).catch(
      (error: unknown) => {
        if (errorFields(error).code !== "ERR_STREAM_PREMATURE_CLOSE") throw error;
      },
    );
  };
}
