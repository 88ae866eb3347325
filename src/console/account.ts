// The session, what stands above every page, and the record of what admins did.
import { createHmac } from "node:crypto";
import { z } from "zod";
import { describeProblem } from "../messages/wording/delivery.js";
import { loggedActions, revokePass, type LoggedAction } from "../store/people/console-access.js";
import { countWaiting } from "../store/reports/lists.js";
import { deliveryProblems } from "../store/messages/delivery-problems.js";
import { countAttention } from "./attention.js";
import { read, type Call } from "./route.js";
import type { Role } from "./sign-in.js";

export type Session = { name: string; email: string; role: Role; csrfToken: string };

export type Overview = {
  now: string;
  attention: number;
  approvals: number;
  buying: { paused: boolean; by: string | null; since: string | null };
  delivery: { found: string; fix: string; since: string }[];
};

export type Activity = { actions: LoggedAction[]; more: boolean };

const PAGE_SIZE = 50;

export function csrfTokenOf(token: string): string {
  return createHmac("sha256", token).update("csrf").digest("base64url");
}

export async function session({ visitor, session: token }: Call): Promise<Session> {
  const { name, email, role } = visitor;
  return { name, email, role, csrfToken: csrfTokenOf(token) };
}

export async function signOut({ engine, session: token, audit }: Call): Promise<void> {
  await revokePass(engine.db, token);
  await audit({ action: "signed_out" });
}

export async function overview({ engine, commands }: Call): Promise<Overview> {
  const { paused, by, since } = await commands.buyingStatus();
  return {
    now: new Date(engine.nowMs()).toISOString(),
    attention: await countAttention(engine),
    approvals: await countWaiting(engine.db),
    buying: { paused, by, since },
    delivery: (await deliveryProblems(engine.db)).map((problem) => ({
      ...describeProblem(problem, "en"),
      since: new Date(problem.sinceMs).toISOString(),
    })),
  };
}

export async function switchBuying({ commands, visitor, body, audit }: Call): Promise<void> {
  const { paused } = read(z.object({ paused: z.boolean() }), body);
  await commands.switchBuying(paused, visitor.email);
  await audit({ action: paused ? "paused_buying" : "resumed_buying" });
}

export async function activity({ engine, query }: Call): Promise<Activity> {
  const { before } = read(
    z.object({ before: z.coerce.number().pipe(z.int32()).optional() }),
    query,
  );
  const actions = await loggedActions(engine.db, before, PAGE_SIZE + 1);
  return { actions: actions.slice(0, PAGE_SIZE), more: actions.length > PAGE_SIZE };
}
