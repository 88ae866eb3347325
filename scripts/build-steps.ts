// What the build and the other scripts share. Paths are relative to the project's root.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

export const CACHE = "node_modules/.cache/wayleave";

/** The files at or under a path, sorted, with forward slashes. */
export function filesUnder(place: string): string[] {
  const stat = fs.statSync(place, { throwIfNoEntry: false });
  if (!stat) return [];
  if (!stat.isDirectory()) return [place];
  return fs
    .readdirSync(place)
    .toSorted()
    .flatMap((name) => filesUnder(`${place}/${name}`));
}

export function schemaFiles(): string[] {
  return filesUnder("prisma").filter((file) => file.endsWith(".prisma"));
}

/** Replaces the file in one step, so that a running process never reads half of it. */
export function writeWhole(file: string, content: string | Uint8Array): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(`${file}.new`, content);
  fs.renameSync(`${file}.new`, file);
}

export function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

/** Output goes to standard error, because `npm pack --json` builds while it owns standard output. */
export async function runNode(args: string[], env: Record<string, string> = {}): Promise<void> {
  const child = spawn(process.execPath, args, {
    env: { ...process.env, ...env },
    stdio: ["ignore", 2, 2],
  });
  await once(child, "exit");
  if (child.exitCode !== 0) fail(`${args.join(" ")} failed.`);
}

type Step = { name: string; inputs: string[]; output: string };

/** Runs a step, unless it last succeeded on the same inputs and its output is still there. */
export async function whenChanged(
  { name, inputs, output }: Step,
  run: () => Promise<void>,
): Promise<void> {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesUnder))
    hash.update(`${file}\0`).update(fs.readFileSync(file));
  const [stamp, current] = [`${CACHE}/${name}`, hash.digest("hex")];
  const last = fs.existsSync(stamp) ? fs.readFileSync(stamp, "utf8") : null;
  if (last === current && fs.existsSync(output)) return;
  fs.rmSync(stamp, { force: true });
  await run();
  writeWhole(stamp, current);
}

export function generateClient(): Promise<void> {
  const inputs = [...schemaFiles(), "package-lock.json"];
  return whenChanged({ name: "client", inputs, output: "src/store/generated/client.ts" }, () =>
    runNode(["node_modules/prisma/build/index.js", "generate", "--schema=prisma", "--no-hints"], {
      // Prisma would download a schema engine that `generate` never runs. Naming any file stops that.
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      CHECKPOINT_DISABLE: "1",
      PRISMA_HIDE_UPDATE_MESSAGE: "1",
    }),
  );
}
