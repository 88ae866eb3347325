// Runs waves of trips past one supplier and one judge, whoever it is that books them.
import { openDatabase, type Database } from "../../store/db/database.js";
import type { Log } from "../../travel/log.js";
import type { Ending } from "./judges/ending.js";
import { Judge } from "./judges/judge.js";
import { openMarket, type Market } from "./world/market.js";
import { Tally, type Report } from "./report.js";
import { startOf, type Wave } from "./waves.js";
import { World, type Scenario } from "./world/world.js";

export type Setting = { world: World; judge: Judge; market: Market; database: Database; log: Log };

/** Whatever books the trips: Wayleave, or the agent that it is compared with. */
export type Contender = (setting: Setting) => Promise<{
  /** Puts each scenario's first move on the agenda. */
  begin(wave: Wave): Promise<void>;
  /** Once nothing is left to happen. */
  close(scenario: Scenario): Promise<Ending>;
}>;

export type Simulation = {
  seed: number;
  waves: Iterable<Wave>;
  contender: Contender;
  /** Called for each trip as it is closed, with its whole story. */
  onTrip?: (scenario: Scenario, setting: Setting) => Promise<void> | void;
};

type Venue = Awaited<ReturnType<Contender>> & { setting: Setting; waves: number };

const MOST_STEPS_A_WAVE = 60_000;
const WAVES_BETWEEN_VACUUMS = 10;

export async function simulate({ seed, waves, contender, onTrip }: Simulation): Promise<Report> {
  const world = new World(seed);
  const tally = new Tally();
  let venue: Venue | undefined;
  try {
    for (const wave of waves) {
      // The clock never goes back in one database, and a wave that began late would ask for past days.
      if (!venue || world.nowMs() > startOf(wave.number)) {
        await venue?.setting.database.close();
        world.agenda.nowMs = startOf(wave.number);
        venue = await openVenue(world, contender);
      }
      const { setting } = venue;
      if (++venue.waves % WAVES_BETWEEN_VACUUMS === 0)
        await setting.database.prisma.$executeRaw`VACUUM`;
      world.begin(wave, startOf(wave.number));
      setting.judge.begin(wave);
      await venue.begin(wave);
      if (!(await world.agenda.run(MOST_STEPS_A_WAVE))) {
        const [busiest] = wave.scenarios.toSorted((a, b) => b.story.length - a.story.length);
        world.breach(8, "The work never came to an end.", busiest);
      }
      for (const scenario of wave.scenarios) {
        tally.add(scenario, await venue.close(scenario));
        await onTrip?.(scenario, setting);
      }
    }
    return tally.report(world);
  } finally {
    await venue?.setting.database.close();
  }
}

async function openVenue(world: World, contender: Contender): Promise<Venue> {
  const database = await openDatabase({ memory: true });
  try {
    // Nothing gathers statistics here, and planning a statement costs more than running it.
    await database.prisma.$executeRaw`SET plan_cache_mode = force_generic_plan`;
    await database.prisma.$executeRaw`SET enable_seqscan = off`;
    const log = logFor(world);
    const judge = new Judge(world);
    const market = openMarket(world, judge, database, log);
    const setting = { world, judge, market, database, log };
    return { ...(await contender(setting)), setting, waves: 0 };
  } catch (error) {
    await database.close();
    throw error;
  }
}

/** Adapters' and workers' own guards log what they catch, and that is a bug too. */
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
        world.breach("exception", `${message}: ${error} ${at}`);
    },
  };
}
