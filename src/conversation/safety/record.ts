// Stores an answer to "Are you safe?", and in the same commit what follows from it.
import type { Member } from "../../delivery/accounts.js";
import { adminsStage, toAsked } from "../../delivery/senders/safety.js";
import { commit, type Committed } from "../../engine/commit.js";
import type { Engine } from "../../engine/engine.js";
import { clip } from "../../messages/fitting.js";
import type { Outgoing } from "../../messages/outbound.js";
import type { SafetyAnswer } from "../../people/safety.js";
import { storable } from "../../store/db/json.js";
import type { Receipt } from "../../store/messages/inbox.js";
import { findChecks, lockAnswers, saveAnswer, type Asked } from "../../store/safety/checks.js";

const MOST_TEXTS = 5;
const LONGEST_TEXT = 1000;

type Answering = {
  member: Member;
  receipt: Receipt;
  /** Null keeps only their words. */
  answer: SafetyAnswer | "unclear" | null;
  words?: string;
  isWorrying?: boolean;
  reply?: Outgoing;
};

/** Whoever asked, and every admin in the settings, once each. Nobody is told about themselves. */
async function adminsToTell(
  engine: Engine,
  { checkId }: Asked,
  { person }: Member,
): Promise<string[]> {
  const [check] = await findChecks(engine, { id: checkId });
  const asker = check && (await engine.people.get(check.askedBy));
  const others = engine.admins.filter((email) => !asker?.aliases.includes(email));
  return [...new Set([...(asker?.active ? [asker.email] : []), ...others])].filter(
    (email) => email !== person.email && !person.aliases.includes(email),
  );
}

export async function recordAnswer(
  engine: Engine,
  rows: Asked[],
  { member, receipt, answer, words, isWorrying, reply }: Answering,
): Promise<Committed> {
  const personId = member.person.id;
  const posts: Outgoing[] = [];
  const besides = [];
  for (const row of rows) {
    const { checkId } = row;
    const said = words ? [...row.said, clip(storable(words), LONGEST_TEXT)] : row.said;
    // A second call for help is passed on if it says more, or if the first reached nobody.
    const callsAgain = answer === "help" && (!!words || adminsStage(row) === "untold");
    const isRemark = answer === "safe" && !!words && !!isWorrying;
    const isNews = answer !== null && (answer !== row.answer || callsAgain || isRemark);
    const alerts =
      isNews && (answer !== "safe" || isRemark || row.answer === "help" || row.isUnclear);
    const emails = alerts ? await adminsToTell(engine, row, member) : [];
    // Alerts are matched to their answer by its time.
    const atMs = Math.max(Math.trunc(engine.nowMs()), (row.answeredAt?.getTime() ?? 0) + 1);
    const given = isNews ? { answer, atMs, alerts: answer === "help" ? emails.length : 0 } : null;
    besides.push(saveAnswer(engine.cipher, { ...row, said: said.slice(-MOST_TEXTS) }, given));
    if (!given) continue;
    posts.push(
      ...emails.map((email, position): Outgoing => {
        const news = isRemark ? "remark" : given.answer;
        const alert = { checkId, personId, email, position, answer: news, atMs } as const;
        // No other message, to this admin or to another, can hold it up.
        const lane = `safety-alert:${position}:${personId}`;
        return { lane, post: { kind: "safetyAlert", ...alert } };
      }),
      toAsked({ kind: "safetyCard", checkId, personId }),
    );
  }
  // A redraw that followed the reply would wipe its line of doubt.
  if (reply) posts.splice(answer === "unclear" ? posts.length : 0, 0, reply);
  return commit(engine, { receipt, lock: lockAnswers(personId, rows), besides, posts });
}
