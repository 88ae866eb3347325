// Serves a person's own data at a short-lived address, which the bot sends them in private.
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import type { Jobs, Runtime } from "../../delivery/ports.js";
import express from "express";
import { z } from "zod";
import { ownData } from "../../admin/privacy/own-data.js";
import { MINUTE_MS } from "../../travel/dates.js";
import { errorFields } from "../../travel/log.js";

const LINK_LIFE_MS = 15 * MINUTE_MS;
const EXPIRED = 'This link has expired. Say "my data" to Wayleave for a new one.\n';

const passSchema = z.object({ ownDataOf: z.string(), untilMs: z.number() });

export function ownDataPath(
  { cipher, nowMs }: Pick<Stores, "cipher" | "nowMs">,
  personId: string,
): string {
  const pass = cipher.seal({ ownDataOf: personId, untilMs: nowMs() + LINK_LIFE_MS });
  return `/my-data/${Buffer.from(pass).toString("base64url")}`;
}

export function ownDataRouter(ports: Stores & Runtime & Jobs): express.Router {
  return express.Router().get(/^\/my-data\/([\w-]{1,400})$/, async (request, response) => {
    response.set("Cache-Control", "private, no-store");
    try {
      const id = holderOf(ports, request.params[0] ?? "");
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

function holderOf(
  { cipher, nowMs }: Pick<Stores, "cipher" | "nowMs">,
  token: string,
): string | null {
  try {
    const { ownDataOf, untilMs } = passSchema.parse(cipher.open(Buffer.from(token, "base64url")));
    return untilMs > nowMs() ? ownDataOf : null;
  } catch {
    return null;
  }
}
