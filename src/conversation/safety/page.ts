// The page behind an emailed "Are you safe?".
import { formatterOf, type Member } from "../../delivery/accounts.js";
import type { Page } from "../../delivery/email/ports.js";
import { safetyCardOf } from "../../delivery/senders/safety.js";
import type { Engine } from "../../engine/engine.js";
import { safetyView } from "../../messages/views/safety/question.js";
import { findAsked } from "../../store/safety/checks.js";
import { MINUTE_MS } from "../../travel/dates.js";

/** Null once the question is no longer kept. */
export async function safetyPage(
  engine: Engine,
  member: Member,
  checkId: string,
): Promise<Page | null> {
  const [asked] = await findAsked(engine, { checkId, personId: member.person.id });
  const card = asked && (await safetyCardOf(engine, asked));
  if (!card) return null;
  const format = await formatterOf(engine, member);
  const isRecent = engine.nowMs() - (card.answered?.atMs ?? 0) < MINUTE_MS;
  const isBusy = card.admins === "telling" && isRecent;
  return { view: safetyView(card, format), language: format.language, isBusy };
}
