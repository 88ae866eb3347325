// Asks the people whom Who is where lists "Are you safe?", and tallies their answers.
import { z } from "zod";
import { priorityOf } from "../../delivery/lanes.js";
import type { Jobs, Runtime } from "../../delivery/ports.js";
import { adminsStage, toAsked } from "../../delivery/senders/safety.js";
import type { AtomicWrite } from "../../store/db/atomic-write.js";
import { storable } from "../../store/db/json.js";
import { addToOutbox } from "../../store/messages/outbox.js";
import { peopleAway } from "../../store/reports/placings.js";
import {
  addCheck,
  beginRound,
  countAnswers,
  findAsked,
  findChecks,
  type Check,
} from "../../store/safety/checks.js";
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import { tidy } from "../../travel/text.js";
import { Refusal } from "../refusal.js";
import { listTravellers, spotAt, whereQuerySchema, type WherePorts } from "./travellers.js";

const PAGE_SIZE = 20;
const MOST_ASKED = 25_000;

/** In the order in which they need an admin. */
const STANDINGS = ["help", "unclear", "unreachable", "silent", "safe"] as const;
export type Standing = (typeof STANDINGS)[number];

export const checkIdSchema = z.string().regex(/^[0-9a-f-]{16,40}$/, "That is no question's id.");

/** The search is the one that listed `people`. They are asked even if it no longer lists them. */
export const askingSchema = whereQuerySchema.extend({
  id: checkIdSchema,
  people: z.array(z.string().max(100)).min(1, "Nobody is listed.").max(MOST_ASKED),
  note: z.string().max(500, "Keep your own line to 500 characters.").default(""),
});

export type Question = Pick<Check, "id" | "round" | "places" | "fromDay" | "toDay" | "note"> & {
  askedBy: string;
  askedAt: string;
  counts: Record<Standing, number>;
};

export type Answer = {
  name: string;
  email: string;
  standing: Standing;
  /** When they answered, or else when they were last asked. */
  at: string;
  /** The question has yet to go out. */
  isWaiting: boolean;
  /** They need help, and no message about it has reached an admin. */
  isUntold: boolean;
  hasLeft: boolean;
  place: string | null;
  tripId: string | null;
  said: string[];
};

export type Tally = Question & { answers: Answer[] };
export type Questions = { questions: Question[]; next: number | null };

type AskingPorts = Stores & Jobs & Pick<Runtime, "newId">;

/** A job for each person, so that thousands go out at the workers' pace and one failure delays nobody. */
async function send(
  ports: AskingPorts,
  change: AtomicWrite,
  { id: checkId, round }: Pick<Check, "id" | "round">,
  people: string[],
): Promise<number> {
  const posts = people.map((personId) =>
    toAsked({ kind: "safetyQuestion", checkId, personId, round }),
  );
  const outcome = await ports.queue.add(
    ports.db,
    posts.map(({ lane, post }) => ({
      id: ports.newId(),
      queue: "post",
      data: { lane },
      priority: priorityOf(post),
    })),
    { ...change, writes: [...addToOutbox(posts, ports.nowMs()).writes, ...change.writes] },
  );
  return outcome === "saved" ? people.length : 0;
}

/** Returns how many are being asked, which is none if this id has been used already. */
export async function askIfSafe(
  ports: AskingPorts & WherePorts,
  askedBy: string,
  { id, people: given, note, ...query }: z.infer<typeof askingSchema>,
): Promise<number> {
  const people = [...new Set(given)];
  if ((await peopleAway(ports.db, people)).size < people.length)
    throw new Refusal("bad_input", "Some of those people are unknown. Reload the list.");
  const { from, to, readings, travellers } = await listTravellers(ports, query);
  const listed = new Map(travellers.map((traveller) => [traveller.id, traveller]));
  const check: Check = {
    id,
    askedBy,
    askedAt: new Date(ports.nowMs()),
    round: 1,
    places: [...new Set(readings.flatMap(({ places }) => places))],
    fromDay: from,
    toDay: to,
    note: tidy(storable(note)) || null,
  };
  const rows = people.map((personId) => {
    const { tripId = null, code = null } = listed.get(personId) ?? {};
    return { personId, tripId, place: code };
  });
  return send(ports, addCheck(ports.cipher, check, rows), check, people);
}

async function requireCheck(ports: Stores, id: string): Promise<Check> {
  const [check] = await findChecks(ports, { id });
  if (check) return check;
  throw new Refusal("not_found", "There is no such question. It may be past the retention period.");
}

/** `round` is the one that the admin saw. Returns how many are asked: none if somebody was quicker. */
export async function askAgain(ports: AskingPorts, id: string, round: number): Promise<number> {
  await requireCheck(ports, id);
  const silent = (await findAsked(ports, { checkId: id })).filter(({ answer }) => !answer);
  if (silent.length === 0) return 0;
  const next = { id, round: round + 1 };
  const people = silent.map(({ personId }) => personId);
  return send(ports, beginRound(id, next.round, ports.nowMs()), next, people);
}

function standingOf({ answer, delivery }: { answer: string | null; delivery: string }): Standing {
  if (answer) return answer === "safe" || answer === "unclear" ? answer : "help";
  return delivery === "unreachable" ? "unreachable" : "silent";
}

function questionOf(
  { askedAt, ...check }: Check,
  askedBy: string | undefined,
  groups: { standing: Standing; count?: number }[],
): Question {
  const counts = { help: 0, unclear: 0, unreachable: 0, silent: 0, safe: 0 };
  for (const { standing, count = 1 } of groups) counts[standing] += count;
  return { ...check, askedBy: askedBy ?? "", askedAt: askedAt.toISOString(), counts };
}

/** Newest first. `next` is what to skip for the page after. */
export async function pastQuestions(ports: Stores, skip: number): Promise<Questions> {
  const found = await findChecks(ports, {}, { skip, take: PAGE_SIZE + 1 });
  const checks = found.slice(0, PAGE_SIZE);
  const groups = await countAnswers(
    ports.db,
    checks.map(({ id }) => id),
  );
  const askers = await ports.people.getMany(checks.map(({ askedBy }) => askedBy));
  const questions = checks.map((check) =>
    questionOf(
      check,
      askers.find(({ id }) => id === check.askedBy)?.name,
      groups
        .filter(({ checkId }) => checkId === check.id)
        .map((group) => ({ ...group, standing: standingOf(group) })),
    ),
  );
  return { questions, next: found.length > PAGE_SIZE ? skip + PAGE_SIZE : null };
}

export async function tallyOf(ports: Stores, id: string): Promise<Tally> {
  const check = await requireCheck(ports, id);
  const rows = await findAsked(ports, { checkId: id });
  const people = await peopleAway(ports.db, [check.askedBy, ...rows.map((it) => it.personId)]);
  const answers = rows.map((row): Answer => {
    const { name = "", email = "", hasLeft = false } = people.get(row.personId) ?? {};
    const spot = row.place && spotAt(row.place);
    return {
      name,
      email,
      standing: row.isUnclear ? "unclear" : standingOf(row),
      at: (row.answeredAt ?? row.askedAt).toISOString(),
      isWaiting: !row.answer && row.delivery === "waiting",
      isUntold: row.answer === "help" && adminsStage(row) === "untold",
      hasLeft,
      place: spot ? `${spot.city}, ${spot.country}` : null,
      tripId: row.tripId,
      said: row.said,
    };
  });
  const { compare } = new Intl.Collator("en");
  const rank = ({ standing }: Answer): number => STANDINGS.indexOf(standing);
  answers.sort(
    (a, b) =>
      rank(a) - rank(b) ||
      Math.sign(b.said.length) - Math.sign(a.said.length) ||
      compare(a.name, b.name),
  );
  return { ...questionOf(check, people.get(check.askedBy)?.name, answers), answers };
}
