import { randomUUID } from "node:crypto";
import type { Command } from "commander";
import { z } from "zod";
import {
  defineCommand,
  inert,
  print,
  Refusal,
  runCommand,
  table,
  withProgress,
  type CommandContext,
} from "../../command.js";

const pauses = () => import("../../../store/backup/paused-trips.js");

/** A server that is running acts on the change at once, and any other when it starts. */
async function tellServer({ database, queue }: CommandContext): Promise<void> {
  const { comparisonJob } = await import("../../../engine/recovery/restored-trips.js");
  await queue.add(database.prisma, [comparisonJob(randomUUID())]);
  queue.wake(["timer"]);
}

export const restoreMark = defineCommand({
  name: "restore mark",
  input: z.object({}),
  async run(context) {
    const paused = await (await pauses()).pauseTrips(context.database.prisma);
    await tellServer(context);
    return { paused };
  },
});

type Paused = { id: string; status: string; diverged: boolean; why: string };

export const restorePaused = defineCommand({
  name: "restore paused",
  input: z.object({}),
  async run({ database }): Promise<Paused[]> {
    const { describePause: why, isUnreleased, pausedTrips } = await pauses();
    return (await pausedTrips(database.prisma))
      .filter(isUnreleased)
      .map(({ id, status, pause }) => ({
        id,
        status,
        diverged: pause !== "unchecked",
        why: why(pause),
      }));
  },
});

export const restoreRelease = defineCommand({
  name: "restore release",
  input: z.object({ ids: z.union([z.literal("all"), z.array(z.string().toUpperCase())]) }),
  async run(context, { ids }) {
    const paused = await restorePaused.run(context, {});
    for (const id of ids === "all" ? [] : ids) {
      if (paused.some((trip) => trip.id === id)) continue;
      const message = `"${inert(id)}" is not a paused trip, so none was released. See: wayleave restore --paused`;
      throw new Refusal("not_paused", message);
    }
    const released = await (await pauses()).releaseTrips(context.database.prisma, ids);
    await tellServer(context);
    return { released };
  },
});

type Options = {
  json?: boolean;
  markOnly?: boolean;
  paused?: boolean;
  release?: string[];
  releaseAll?: boolean;
};

const HELP = `
A backup does not know of later purchases or answers. So a restored trip does and says nothing until
it has been compared with the suppliers, or you release it. See docs/operations.md.

Examples:
  DATABASE_URL=postgresql://... wayleave restore wayleave-monday.backup
  wayleave restore --mark-only
  wayleave restore --paused
  wayleave restore --release WL-7K2Q9XMD`;

export function register(program: Command): void {
  program
    .command("restore")
    .description("load a backup into an empty database, and pause its trips")
    .argument("[file]", "from wayleave backup")
    .option("--mark-only", "only pause the trips, as after pg_restore and before starting")
    .option("--paused", "list the trips that are still paused")
    .option("--release <trip...>", "let these go on: you have checked them at the suppliers")
    .option("--release-all", "let every trip go on: nothing happened after the backup")
    .addHelpText("after", HELP)
    .action(async (file: string | undefined, options: Options, command: Command) => {
      const { markOnly, paused, release, releaseAll } = options;
      if ([file, markOnly, paused, release, releaseAll].filter(Boolean).length !== 1)
        return command.error(
          "Give a file, or one of --mark-only, --paused, --release and --release-all.",
        );
      if (file) {
        const { restore } = await import("./exclusive.js");
        const done = await withProgress("Restoring", () => restore(process.env, file));
        const summary = `Restored ${done.trips} trips and ${done.jobs} jobs and timers, as of ${done.madeAt}.`;
        return print(options, done, () => `${summary}\n${describePause(done.paused)}`);
      }
      if (markOnly) {
        const marked = await runCommand(restoreMark, {});
        return print(options, marked, () => describePause(marked.paused));
      }
      if (paused) {
        const trips = await runCommand(restorePaused, {});
        return print(options, trips, () => describeTrips(trips));
      }
      const done = await runCommand(restoreRelease, { ids: release ?? "all" });
      return print(options, done, () => `Released ${done.released} trips.`);
    });
}

function describePause(trips: number): string {
  return (
    `${trips} trips are paused. The server compares them with the suppliers when it starts, and asks ` +
    "again about waiting requests. If nothing happened after the backup: wayleave restore --release-all\n" +
    "People, the policy and any pause on buying are as the backup has them. Repeat later changes before you start."
  );
}

function describeTrips(trips: Paused[]): string {
  if (trips.length === 0) return "No trip is paused.";
  return table([
    ["Trip", "Status", "Why"],
    ...trips.map(({ id, status, why }) => [id, status, why]),
  ]);
}
