// Serves a person's own data at a short-lived address, which the bot sends them in private.
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import type { Jobs, Runtime } from "../../delivery/ports.js";
import express from "express";
import { z } from "zod";
import { ownData } from "../../admin/privacy/own-data.js";
import { errorFields } from "../../travel/log.js";
import { grantIn, passFor } from "./passes.js";

const EXPIRED = 'This link has expired. Say "my data" to Wayleave for a new one.\n';

const grantSchema = z.object({ ownDataOf: z.string() });

export function ownDataPath(ports: Pick<Stores, "cipher" | "nowMs">, personId: string): string {
  return `/my-data/${passFor(ports, { ownDataOf: personId })}`;
}

export function ownDataRouter(ports: Stores & Runtime & Jobs): express.Router {
  return express.Router().get(/^\/my-data\/([\w-]{1,400})$/, async (request, response) => {
    response.set("Cache-Control", "private, no-store");
    try {
      const id = grantIn(ports, request.params[0] ?? "", grantSchema)?.ownDataOf;
      const person = id ? await ports.db.person.findUnique({ where: { id, active: true } }) : null;
      if (!person) return void response.status(404).type("text").send(EXPIRED);
      response
        .attachment("wayleave-my-data.json")
        .send(JSON.stringify(await ownData(ports, person), null, 2));
    } catch (error) {
      ports.log.error(errorFields(error), "Could not serve a person's own data");
      response.sendStatus(503);
    }
  });
}
