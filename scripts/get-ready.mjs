// Lets `npm start` and `npm test` work in a fresh clone: installs and builds what is missing or stale.
// It is JavaScript because it runs before tsx is installed. npm runs it in the project's root.
import { spawnSync } from "node:child_process";
import fs from "node:fs";

/** @type {(file: string) => Record<string, { version: string, optional?: boolean }>} */
function packagesIn(file) {
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")).packages : {};
}

// npm records what it installed. Optional packages are mostly binaries for other systems.
function isInstalled() {
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(
    ([place, { version, optional }]) =>
      place === "" || (optional && !installed[place]) || installed[place]?.version === version,
  );
}

/** @param {string} command */
function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

if (!isInstalled()) {
  console.error("Installing Wayleave's packages. This happens once.");
  // No package needs its install script, and Prisma's would download an engine that is never run.
  run("npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error");
  console.error("Building.");
}
run("node --import=tsx scripts/build.ts");
