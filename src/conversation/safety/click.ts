// "I'm safe" or "I need help", pressed in chat or on the page behind an email.
import type { ClickAnswer } from "../../delivery/channel.js";
import type { PersonalAction } from "../../messages/actions.js";
import { safetyWords } from "../../messages/wording/safety.js";
import { findAsked } from "../../store/safety/checks.js";
import { accepted, refused, type Click } from "../clicks/click.js";
import { recordAnswer } from "./record.js";

export async function safetyClick(
  { engine, member, format, receipt }: Click,
  { check: checkId, person: personId, answer }: Extract<PersonalAction, { do: "safety" }>,
): Promise<ClickAnswer> {
  const words = safetyWords[format.language];
  if (personId !== member.person.id) return refused(words.notYours);
  for (;;) {
    const rows = await findAsked(engine, { checkId, personId });
    if (rows.length === 0) return refused(words.gone);
    if ((await recordAnswer(engine, rows, { member, receipt, answer })) !== "conflict")
      return accepted(words.recorded);
  }
}
