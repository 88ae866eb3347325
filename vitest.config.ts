import { availableParallelism } from "node:os";
import { defineConfig, type TestUserConfig } from "vitest/config";
import { failOnSkips } from "./test/support/no-skips.js";

export const common: TestUserConfig = {
  // The default keeps one core idle, and these tests often wait on a process or a socket.
  maxWorkers: availableParallelism() + 1,
  // Generous on purpose: these only stop a hung test. Speed is the benchmarks' business.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 60_000, interval: 50 } },
};

export const reporters: TestUserConfig["reporters"] = process.env.CI
  ? ["default", failOnSkips]
  : ["default"];

/** One replaces modules, and two need a sign-in library that has no token yet. */
const ISOLATED = [
  "test/simulator/planted-bugs.test.ts",
  "test/channels/teams/client-secret.test.ts",
  "test/app/doctor.test.ts",
];

export default defineConfig({
  test: {
    maxWorkers: common.maxWorkers,
    reporters,
    projects: [
      {
        test: {
          ...common,
          name: "shared",
          include: ["test/**/*.test.ts"],
          // These download packages, so they are `npm run test:install` and `npm run test:clients`.
          exclude: ["test/install/**", "test/clients/**", ...ISOLATED],
          // Files take turns in a process, so the SDKs, the place data and PGlite load once.
          isolate: false,
          restoreMocks: true,
        },
      },
      { test: { ...common, name: "isolated", include: ISOLATED } },
    ],
  },
});
