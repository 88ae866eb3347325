// Wayleave as a contender: the real engine, inbox, delivery, machine and store, among simulated people.
import { openInbox } from "../../conversation/inbox.js";
import type { Engine } from "../../engine/engine.js";
import { settleTrip } from "../../admin/trips/settle-trip.js";
import { startWorkers } from "../../conversation/workers.js";
import { openReader, type Reader } from "../../language/reader.js";
import { platformSchema } from "../../people/account.js";
import { readRoster } from "../../people/import/roster.js";
import { compileChecked } from "../../policy/compile/compile.js";
import { openCipher } from "../../store/db/cipher.js";
import { importRoster } from "../../store/people/directory.js";
import { modelLedger } from "../../store/spending/model-ledger.js";
import type { Queue } from "../../store/queue/queue.js";
import { CannotDisrupt, disrupt } from "../../suppliers/sandbox/disruptions.js";
import { localDateAt } from "../../travel/dates.js";
import { Chat } from "./world/chat.js";
import { judgeStoredTrip } from "./judges/stored-trip.js";
import { ADMIN, DIRECTOR, directoryOf } from "./world/company.js";
import { UserInput } from "./world/user-input.js";
import { openJobs, type Jobs } from "./world/jobs.js";
import { liveOrdersOf } from "./judges/judge.js";
import { lyingModel, modelSettings } from "./world/model.js";
import { simulatePeople } from "./world/behaviour.js";
import type { Contender, Testbed } from "./simulate.js";
import type { Scenario } from "./world/world.js";

type Storage = Pick<Engine, "database" | "cipher" | "log" | "nowMs"> & { queue: Queue };

export const CIPHER = openCipher("5a".repeat(32));

/** `openEngine` is the product's own wiring, with the sandbox and no model. */
export function wayleave(openEngine: (storage: Storage) => Promise<Engine>): Contender {
  return async (testbed) => {
    const { world, judge, sandbox, database, log } = testbed;
    const { scheduler, random, nowMs } = world;
    const chat = new Chat(world, judge);
    const jobs = openJobs(world, database);
    const platforms = new Map(platformSchema.options.map((name) => [name, chat.platform(name)]));
    const storage = { database, cipher: CIPHER, queue: jobs.queue, log, nowMs };
    const engine: Engine = {
      ...(await openEngine(storage)),
      database: jobs.database,
      rosters: platforms,
      admins: ADMIN.emails,
      newId: () => random.uuid(),
      pause: (ms) => scheduler.wait(ms),
      after(ms, work) {
        let isCancelled = false;
        scheduler.start(ms, { scenario: world.scenario }, () => (isCancelled ? undefined : work()));
        return () => void (isCancelled = true);
      },
      // Branches that ran at once would finish in an order that the seed does not decide.
      async inParallel(tasks) {
        for (const task of tasks) await task();
      },
    };
    // Closing a reader only stops its sweeping, which runs on the real clock.
    for (const reader of [engine.reader, engine.plainReader]) reader.close();
    const channels = {
      platforms,
      auditChannels: { slack: "audit", teams: null },
      deskChannels: { slack: null, teams: null },
      deskLanguage: "en" as const,
    };
    startWorkers(engine, jobs.queue, channels);
    const input = new UserInput(world, judge, chat, openInbox(engine));
    chat.onMessage = simulatePeople(world, input, {
      disrupt: (scenario) => disruptBooking(testbed, jobs, scenario),
      settle: ({ tripId = "" }) =>
        settleTrip(engine, tripId, ADMIN.emails.join(), { how: "check" }),
    });

    return {
      async begin(wave) {
        chat.forget();
        engine.suppliers = sandbox.suppliers(wave);
        engine.reader = readerFor(testbed, wave.modelMicroUsdAnHour) ?? engine.plainReader;
        engine.auditedOn = wave.hasAuditChannel ? ["slack"] : [];
        await engine.policies.apply(compileChecked({ yaml: wave.rules.yaml }), nowMs());
        await importPeople(storage, chat, wave.scenarios);
        for (const scenario of wave.scenarios)
          scheduler.start(scenario.startsAfterMs, { scenario }, () =>
            input.type(scenario, scenario.request),
          );
      },
      close: (scenario) => judgeStoredTrip(world, judge, engine, scenario),
    };
  };
}

function readerFor(testbed: Testbed, hourMicroUsd: number | null): Reader | null {
  if (hourMicroUsd === null) return null;
  const { world, judge, database, log } = testbed;
  const model = modelSettings(hourMicroUsd);
  const client = lyingModel(world, judge, model);
  const ledger = modelLedger(database, CIPHER);
  const reader = openReader({ model, client, ledger, log, nowMs: world.nowMs });
  reader.close();
  return reader;
}

/** The airline or the hotel changes a booking by itself. */
async function disruptBooking(
  { world, sandbox }: Testbed,
  jobs: Jobs,
  scenario: Scenario,
): Promise<void> {
  const { random, nowMs } = world;
  const order = random.pick(liveOrdersOf(scenario, nowMs()));
  if (!order) return;
  const kind = order.kind === "hotel" || random.chance(0.7) ? "cancel" : "delay";
  const minutes = random.between(20, 400);
  try {
    await disrupt(sandbox.ledger, { confirmation: order.confirmation, kind, minutes }, nowMs());
  } catch (error) {
    if (error instanceof CannotDisrupt) return;
    throw error;
  }
  scenario.disrupted.add(order.id);
  world.count(kind === "delay" ? "flight-moved" : `${order.kind}-cancelled-by-supplier`);
  jobs.reread(scenario.tripId);
}

async function importPeople(storage: Storage, chat: Chat, scenarios: Scenario[]): Promise<void> {
  chat.people.clear();
  const staff = scenarios.flatMap(({ traveller, manager }) => [traveller, manager]);
  for (const person of [ADMIN, DIRECTOR, ...staff]) chat.people.set(person.userId, person);
  const { roster } = await readRoster(Buffer.from(directoryOf(scenarios)), {
    today: localDateAt(storage.nowMs(), "UTC"),
  });
  // The last wave's people leave, and none of their trips is waiting to be handed over.
  const queue = { ...storage.queue, add: () => Promise.resolve("saved" as const) };
  const options = { dryRun: false, allowMassDeactivation: true };
  if (!(await importRoster({ ...storage, queue }, roster, options)).applied)
    throw new Error("The simulated directory could not be imported.");
}
