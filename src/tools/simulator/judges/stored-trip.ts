// Checks one of Wayleave's stored trips and its audit chain, once all work on it has ended.
import { firstBreak, type AuditRecord } from "../../../audit/chain.js";
import { replay } from "../../../audit/replay.js";
import { verifyExport } from "../../../audit/verify.js";
import { statusView } from "../../../messages/views/traveller/status.js";
import { formatterIn } from "../../../messages/formatter.js";
import type { Engine } from "../../../engine/engine.js";
import { exportTrip } from "../../../admin/trips/audit-export.js";
import { loadTripViewData } from "../../../delivery/view-data/trip.js";
import { accountIdOf } from "../../../store/people/accounts.js";
import { loadRecords } from "../../../store/trips/audit-chains.js";
import { loadTrip, type StoredTrip } from "../../../store/trips/trips.js";
import { canonicalJson } from "../../../travel/canonical.js";
import { ADMIN, TIME_ZONE } from "../world/company.js";
import { judgeEnding, type Ending } from "./ending.js";
import type { Judge } from "./judge.js";
import { WAVE_SIZE } from "../waves.js";
import type { Invariant, Message, Scenario, World } from "../world/world.js";

type ReportViolation = (invariant: Invariant, what: string) => void;

const MOST_CONTEXT_BYTES = 16 * 1024;
const ENDS = ["booked", "cancelled", "declined", "expired", "notBooked"];

export function statusMessageOf({ messages, traveller }: Scenario): Message | undefined {
  return messages.findLast(
    ({ reader, view }) => reader === traveller && view.blocks[0]?.kind === "heading",
  );
}

export async function judgeStoredTrip(
  world: World,
  judge: Judge,
  engine: Engine,
  scenario: Scenario,
): Promise<Ending> {
  const violation: ReportViolation = (invariant, what) =>
    world.violation(invariant, what, scenario);
  const accountId = accountIdOf(scenario.traveller);
  const stored = await loadTrip(engine.db, scenario.tripId ?? "");
  if (!stored || (await engine.db.inbound.count({ where: { lane: accountId, doneAt: null } })) > 0)
    violation(7, "A message was acknowledged and came to nothing.");
  if (!stored) return "notBooked";
  if ((await engine.db.trip.count({ where: { accountId } })) > 1)
    violation(7, "One request became two trips.");

  const { state, trip } = stored.snapshot;
  world.note(`ENDS ${state}`, scenario);
  const withAdmin = scenario.messages.filter(({ reader }) => reader === ADMIN);
  const isHandedOver =
    withAdmin.length > 0 &&
    (state === "needsAttention" ||
      trip.tasks.some((task) => !task.outcome && task.kind !== "talk"));
  if (stored.pending.length > 0 || !(ENDS.includes(state) || isHandedOver))
    violation(8, `The trip is left in ${state}, and waits on nobody.`);

  const shown = statusMessageOf(scenario)?.view;
  const truth = statusView(
    await loadTripViewData(engine, stored),
    formatterIn("en", "en-US", TIME_ZONE),
  );
  if (shown?.summary !== truth.summary)
    violation(5, `The traveller was left with "${shown?.summary}", not "${truth.summary}".`);
  const ending = state === "booked" ? "booked" : isHandedOver ? "handedOver" : "notBooked";
  judgeEnding(world, judge, scenario, {
    ending,
    toTraveller: shown,
    toAdmin: withAdmin.map(({ view }) => view),
    isDeskTask: isHandedOver && state !== "needsAttention",
  });

  judgeRecords(stored, await loadRecords(engine.db, stored.id), scenario, violation);
  // An export also re-runs every verdict on every offer, which is too slow to do for each trip.
  if (scenario.number % WAVE_SIZE === 1) {
    const verified = verifyExport(JSON.parse(JSON.stringify(await exportTrip(engine, stored.id))));
    if (!verified.ok) violation(10, `Its export does not verify. ${verified.problem.message}`);
  }
  return ending;
}

function judgeRecords(
  stored: StoredTrip,
  records: AuditRecord[],
  { acknowledged }: Scenario,
  violation: ReportViolation,
): void {
  const broken = firstBreak(records, stored.head);
  if (broken !== null) violation(10, `The audit chain breaks at record ${broken}.`);
  const run = replay(records);
  if (run.kind !== "complete" || canonicalJson(run.snapshot) !== canonicalJson(stored.snapshot))
    violation(10, "Re-running the audit chain does not give the stored state.");
  for (const trip of [...run.steps.map(({ before }) => before), stored.snapshot.trip]) {
    const bytes = Buffer.byteLength(JSON.stringify(trip));
    if (bytes > MOST_CONTEXT_BYTES) violation("context", `The context grew to ${bytes} bytes.`);
  }

  const events = run.steps.map(({ event }) =>
    event.type === "wish" && ["rules", "model"].includes(event.source.via) ? "text" : event.type,
  );
  const deliveries = [...acknowledged.values()];
  for (const type of ["text", "browse", "pick", "confirm", "answer", "question", "nudge"]) {
    const [sent = 0, done = 0] = [deliveries, events].map(
      (types) => types.filter((one) => one === type).length,
    );
    // A text may rightly be answered with a remark, and leave the trip alone.
    if (done > sent || (done < sent && type !== "text"))
      violation(7, `${sent} of "${type}" were acknowledged, and ${done} took effect.`);
  }
}
