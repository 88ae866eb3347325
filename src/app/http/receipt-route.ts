// Serves a trip's receipt at a short-lived address, which the bot sends in private.
import express from "express";
import { z } from "zod";
import { receiptFor } from "../../conversation/receipts.js";
import type { Engine } from "../../engine/engine.js";
import { loadAccount } from "../../store/people/accounts.js";
import { errorFields } from "../../travel/log.js";
import { grantIn, passFor } from "./passes.js";

const EXPIRED =
  'This link has expired. Say "receipt" to Wayleave for a new one.\n' +
  'Este link expirou. Diga "recibo" ao Wayleave para receber outro.\n';

const grantSchema = z.object({ receiptOf: z.string(), accountId: z.string() });

export function receiptPath(engine: Engine, tripId: string, accountId: string): string {
  return `/receipts/${passFor(engine, { receiptOf: tripId, accountId })}.pdf`;
}

export function receiptRouter(engine: Engine): express.Router {
  return express.Router().get(/^\/receipts\/([\w-]{1,800})\.pdf$/, async (request, response) => {
    response.set("Cache-Control", "private, no-store");
    try {
      const grant = grantIn(engine, request.params[0] ?? "", grantSchema);
      const account = grant && (await loadAccount(engine.db, grant.accountId));
      const file = grant && (await receiptFor(engine, account, grant.receiptOf));
      if (!file) return void response.status(404).type("text").send(EXPIRED);
      response.attachment(file.name).send(file.bytes);
    } catch (error) {
      engine.log.error(errorFields(error), "Could not serve a receipt");
      response.sendStatus(503);
    }
  });
}
