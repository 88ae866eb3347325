// Slack over HTTP. Bolt's own receivers answer 404 when storing takes over three seconds, and
// cannot answer 503 while the workspace is unknown.
import { isValidSlackRequest } from "@slack/bolt";
import express, { type Request, type Router } from "express";
import { z } from "zod";
import { jsonOrNull, withBody } from "../request-body.js";

type Outcome =
  { kind: "acknowledged"; response: unknown } | { kind: "notConnected" } | { kind: "notStored" };

/** Resolves once every listener has finished, and never rejects. */
export type Dispatch = (body: Record<string, unknown>) => Promise<Outcome>;

const bodySchema = z.record(z.string(), z.unknown());

export function slackRouter(signingSecret: string | null, dispatch: Dispatch): Router {
  const router = express.Router();
  if (signingSecret === null) return router;
  return router.post(
    "/slack/events",
    withBody(async (text, request, response) => {
      if (!isSigned(text, request, signingSecret)) {
        response.sendStatus(401);
        return;
      }
      const body = bodySchema.safeParse(parseBody(text, request)).data;
      if (!body) response.sendStatus(400);
      else if (body.type === "url_verification") response.json({ challenge: body.challenge });
      else if (body.ssl_check) response.end();
      else {
        const outcome = await dispatch(body);
        if (outcome.kind === "notConnected") response.set("retry-after", "5").sendStatus(503);
        else if (outcome.kind === "notStored") response.sendStatus(500);
        else if (outcome.response) response.json(outcome.response);
        else response.end();
      }
    }),
  );
}

function isSigned(body: string, request: Request, signingSecret: string): boolean {
  return isValidSlackRequest({
    signingSecret,
    body,
    headers: {
      "x-slack-signature": request.get("x-slack-signature") ?? "",
      "x-slack-request-timestamp": Number(request.get("x-slack-request-timestamp")),
    },
  });
}

function parseBody(text: string, request: Request): unknown {
  if (!request.is("urlencoded")) return jsonOrNull(text);
  const fields = Object.fromEntries(new URLSearchParams(text));
  return fields.payload === undefined ? fields : jsonOrNull(fields.payload);
}
