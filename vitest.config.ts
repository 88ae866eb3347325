import { availableParallelism } from "node:os";
import { defineConfig, type TestUserConfig } from "vitest/config";

export const common: TestUserConfig = {
  // The default keeps one core idle, and these tests often wait on a process or a socket.
  maxWorkers: availableParallelism() + 1,
  // Generous on purpose: these only stop a hung test. Speed is the benchmarks' business.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 60_000, interval: 50 } },
};

/** One replaces modules, and two need a sign-in library that has no token yet. */
const ISOLATED = [
  "test/simulation/planted-bugs.test.ts",
  "test/chat/teams/client-secret.test.ts",
  "test/app/doctor.test.ts",
];

/** Two runs of the whole suite would not fit CI's fifteen minutes. It runs these on Node 24 alone. */
const ON_NEWEST_NODE = [
  "test/app/{backup,command,eval,metrics,people-command,policy-command,policy-replay}.test.ts",
  "test/app/commands/sandbox.test.ts",
  "test/console/{browser,private-port}.test.ts",
  "test/desk/*.test.ts",
  "test/demo/browser.test.ts",
  "test/e2e/{gds-kill,gds-outages,stopping,supplier-outages}.test.ts",
  "test/simulation/{agent,simulate}.test.ts",
  "test/store/{queue,queue-recovery}.test.ts",
  "test/suppliers/sandbox/search.test.ts",
];

/** Quick, and they lean on the runtime's own dates, locales and sockets. */
const ON_BOTH_NODES = ["test/{travel,chat}/**/*.test.ts", "test/store/lock.test.ts"];

/** "newest" or "rest" in CI. Unset, everything runs. */
const share = process.env.WAYLEAVE_TEST_SHARE;

export default defineConfig({
  test: {
    maxWorkers: common.maxWorkers,
    projects: [
      {
        test: {
          ...common,
          name: "shared",
          include:
            share === "newest" ? [...ON_NEWEST_NODE, ...ON_BOTH_NODES] : ["test/**/*.test.ts"],
          // The installs download packages: `npm run test:install`.
          exclude: ["test/install/**", ...ISOLATED, ...(share === "rest" ? ON_NEWEST_NODE : [])],
          // Files take turns in a process, so the SDKs, the place data and PGlite load once.
          isolate: false,
          restoreMocks: true,
        },
      },
      { test: { ...common, name: "isolated", include: share === "newest" ? [] : ISOLATED } },
    ],
  },
});
