import type { Command } from "commander";

type CommandFile = { register(program: Command): void };

/** Each command's first word and its file, in the order that `--help` lists them. */
const COMMAND_FILES: Record<string, () => Promise<CommandFile>> = {
  demo: () => import("./tools/demo.js"),
  init: () => import("./setup/init.js"),
  doctor: () => import("./setup/doctor.js"),
  serve: () => import("./setup/serve.js"),
  people: () => import("./people.js"),
  policy: () => import("./policy/policy.js"),
  trips: () => import("./trips.js"),
  cases: () => import("./cases.js"),
  audit: () => import("./audit.js"),
  report: () => import("./report.js"),
  privacy: () => import("./privacy.js"),
  admin: () => import("./admin.js"),
  token: () => import("./integrations/token.js"),
  webhooks: () => import("./integrations/webhooks.js"),
  suppliers: () => import("./setup/suppliers.js"),
  buying: () => import("./buying.js"),
  budgets: () => import("./budgets.js"),
  away: () => import("./away.js"),
  backup: () => import("./database/backup.js"),
  restore: () => import("./database/restore.js"),
  "rotate-key": () => import("./database/rotate-key.js"),
  sandbox: () => import("./sandbox.js"),
  simulate: () => import("./tools/simulate.js"),
  parse: () => import("./tools/parse.js"),
  eval: () => import("./tools/eval.js"),
};

/** Loads only the named command's file, to start quickly. For help or a typo, it loads them all. */
export function loadCommandFiles(firstWord?: string): Promise<CommandFile[]> {
  const all = Object.entries(COMMAND_FILES);
  const named = all.filter(([word]) => word === firstWord);
  return Promise.all((named.length > 0 ? named : all).map(([, load]) => load()));
}
