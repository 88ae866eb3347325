// Runs waves of trips against the faulty sandbox, and has the judge check them.
import { openDatabase, type Database } from "../../store/db/database.js";
import { sendDirectly } from "../../store/db/sql.js";
import type { Log } from "../../travel/log.js";
import type { Ending } from "./judges/ending.js";
import { Judge } from "./judges/judge.js";
import { openFaultySandbox, type FaultySandbox } from "./world/faulty-sandbox.js";
import { Tally, type Report } from "./report.js";
import { World, type Scenario, type Wave } from "./world/world.js";

export type Testbed = {
  world: World;
  judge: Judge;
  sandbox: FaultySandbox;
  database: Database;
  log: Log;
};

/** Whatever books the trips: Wayleave, or the agent that it is compared with. */
export type Contender = (testbed: Testbed) => Promise<{
  /** Puts each scenario's first move on the scheduler. */
  begin(wave: Wave): Promise<void>;
  /** Judges the trips that will have settled by then, when the next thing happens. */
  lull?: (untilMs: number) => Promise<void>;
  /** Judges the trip, once all work has ended. */
  close(scenario: Scenario): Promise<Ending>;
}>;

export type Simulation = {
  seed: number;
  waves: Iterable<Wave>;
  contender: Contender;
  /** Called for each trip as it is closed, with its whole story. */
  onTrip?: (scenario: Scenario, testbed: Testbed) => Promise<void> | void;
};

type Session = Awaited<ReturnType<Contender>> & { testbed: Testbed; waves: number };

const MOST_STEPS_A_WAVE = 60_000;
const WAVES_BETWEEN_VACUUMS = 10;

export async function simulate({ seed, waves, contender, onTrip }: Simulation): Promise<Report> {
  const world = new World(seed);
  const tally = new Tally();
  let session: Session | undefined;
  try {
    for (const wave of waves) {
      // If the clock has passed this wave's start, it must go back, and that needs a new database.
      if (!session || world.nowMs() > wave.startsAtMs) {
        await session?.testbed.database.close();
        world.scheduler.nowMs = wave.startsAtMs;
        session = await openSession(world, contender);
      }
      const { testbed } = session;
      if (++session.waves % WAVES_BETWEEN_VACUUMS === 0)
        await testbed.database.prisma.$executeRaw`VACUUM`;
      world.begin(wave);
      testbed.judge.begin(wave);
      await session.begin(wave);
      if (!(await world.scheduler.run(MOST_STEPS_A_WAVE, session.lull))) {
        const [busiest] = wave.scenarios.toSorted((a, b) => b.story.length - a.story.length);
        world.violation(8, "The work never came to an end.", busiest);
      }
      for (const scenario of wave.scenarios) {
        tally.add(scenario, await session.close(scenario));
        await onTrip?.(scenario, testbed);
      }
    }
    return tally.report(world);
  } finally {
    await session?.testbed.database.close();
  }
}

async function openSession(world: World, contender: Contender): Promise<Session> {
  const database = await openDatabase({ memory: true });
  try {
    // Nothing gathers statistics here, and planning a statement costs more than running it.
    await database.prisma.$executeRaw`SET plan_cache_mode = force_generic_plan`;
    await database.prisma.$executeRaw`SET enable_seqscan = off`;
    // Nothing here outlives the process.
    await database.prisma.$executeRaw`SET synchronous_commit = off`;
    // A task may have two branches, and one may reach a port while the other is still reading.
    sendDirectly(database.prisma, (text, values) =>
      world.scheduler.withClockStopped(() => database.prepared(text, values)),
    );
    const log = logFor(world);
    const judge = new Judge(world);
    const sandbox = openFaultySandbox(world, judge, database, log);
    const testbed = { world, judge, sandbox, database, log };
    return { ...(await contender(testbed)), testbed, waves: 0 };
  } catch (error) {
    await database.close();
    throw error;
  }
}

/** Adapters and workers log the exceptions that they catch. Each one counts as a violation. */
function logFor(world: World): Log {
  return {
    info({ tripId, event, state }) {
      if (event) world.note(`${event} -> ${state}`, world.scenarioOf(String(tripId)));
    },
    warn({ fallback }, message) {
      if (message.includes("search budget")) world.count("search-budget-spent");
      if (String(fallback).startsWith("budget_")) world.count("model-budget-spent");
    },
    error({ error, at }, message) {
      if (error && error !== "InjectedFault")
        world.violation("exception", `${message}: ${error} ${at}`);
    },
  };
}
