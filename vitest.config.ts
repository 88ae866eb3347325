import { availableParallelism } from "node:os";
import { defineConfig, type TestUserConfig } from "vitest/config";
import { failOnSkips } from "./test/support/no-skips.js";
import { SlowFirst } from "./test/support/slow-first.js";

export const common: TestUserConfig = {
  // The default keeps one core idle, and these tests often wait on a process or a socket.
  maxWorkers: availableParallelism() + 2,
  // Every core is in use already, so garbage is collected seldom and on one thread.
  execArgv: ["--min-semi-space-size=64", "--max-semi-space-size=64", "--single-threaded-gc"],
  // Generous on purpose: these only stop a hung test. Speed is the benchmarks' business.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 60_000, interval: 50 } },
};

export const reporters: TestUserConfig["reporters"] = process.env.CI
  ? ["default", failOnSkips]
  : ["default"];

/** Two replace modules, and three need a sign-in library that has no token yet. */
const ISOLATED = [
  "test/simulator/planted-bugs.test.ts",
  "test/simulator/money.test.ts",
  "test/channels/teams/client-secret.test.ts",
  "test/channels/teams/reaching.test.ts",
  "test/app/doctor.test.ts",
];

// A project's own number would override `--maxWorkers`.
const { maxWorkers, ...inEachProject } = common;

export default defineConfig({
  test: {
    maxWorkers,
    sequence: { sequencer: SlowFirst },
    reporters,
    projects: [
      {
        test: {
          ...inEachProject,
          name: "shared",
          include: ["test/**/*.test.ts"],
          // These download packages, so they are `npm run test:install`, `test:clients` and `test:scim`.
          exclude: ["test/install/**", "test/clients/**", "test/scim/conformance/**", ...ISOLATED],
          // Files take turns in a process, so the SDKs, the place data and PGlite load once.
          isolate: false,
          restoreMocks: true,
        },
      },
      { test: { ...inEachProject, name: "isolated", include: ISOLATED } },
    ],
  },
});
