import { counted } from "../policy/report-text.js";
import type { Command } from "commander";
import type { PausedTrip } from "../../../admin/backup.js";
import { table } from "../../../admin/plain-text.js";
import { runOperation } from "../../operations/operations.js";
import { print, withProgress } from "../../terminal.js";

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
        const summary = `Restored ${counted(done.trips, "trip")} and ${done.jobs} jobs and timers, as of ${done.madeAt}.`;
        return print(options, done, () => `${summary}\n${describePause(done.paused)}`);
      }
      if (markOnly) {
        const marked = await runOperation("restore mark");
        return print(options, marked, () => describePause(marked.paused));
      }
      if (paused) return print(options, await runOperation("restore paused"), describeTrips);
      const done = await runOperation("restore release", { ids: release ?? "all" });
      return print(options, done, () => `Released ${counted(done.released, "trip")}.`);
    });
}

function describePause(trips: number): string {
  return (
    `Paused: ${counted(trips, "trip")}. The server compares each with the suppliers when it starts, and asks ` +
    "again about waiting requests. If nothing happened after the backup, run this before you start: wayleave restore --release-all\n" +
    "People, tokens, the policy and any pause on buying are as the backup has them, so later leavers and revoked tokens work again. Repeat later changes before you start. If you use SCIM, have your provider send everyone again."
  );
}

function describeTrips(trips: PausedTrip[]): string {
  if (trips.length === 0) return "No trip is paused.";
  return table([
    ["Trip", "Status", "Why"],
    ...trips.map(({ id, status, why }) => [id, status, why]),
  ]);
}
