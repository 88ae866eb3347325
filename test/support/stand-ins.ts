// Stand-in Slack and Teams behind one driver, so that a story can be told on either platform.
import { randomUUID } from "node:crypto";
import type { RosterEntry } from "../../src/tools/demo/stand-ins/roster.js";
import { slackIds } from "../../src/tools/demo/stand-ins/slack/workspace.js";
import { teamsIds } from "../../src/tools/demo/stand-ins/teams/tenant.js";
import { startFaultySlack, startFaultyTeams } from "./stand-ins/faults.js";
import type { Fault, Faults, FaultySlack, FaultyTeams, ReceivedCall } from "./stand-ins/faults.js";
import { ChatPerson, eventually, matches } from "./stand-ins/person.js";
import { slackSurface } from "./stand-ins/slack-surface.js";
import type { ShownMessage, Surface } from "./stand-ins/surface.js";
import { teamsSurface } from "./stand-ins/teams-surface.js";

export type { ChatPerson, RosterEntry, ShownMessage };
export type { Outcome } from "./stand-ins/person.js";

/** `text` is the whole thread's. */
type AuditThread = { root: ShownMessage; replies: ShownMessage[]; text: string };

type ChatDriver = {
  person(email: string): ChatPerson;
  /** Adds someone, or replaces what the platform knows of them. */
  enrol(entry: RosterEntry): ChatPerson;
  audit(): AuditThread[];
  waitForAudit(pattern: RegExp | string): Promise<AuditThread>;
  /** The travel desk's channel, replies included. Pass one as `on` to click in it. */
  desk(): ShownMessage[];
  waitForDesk(pattern: RegExp | string): Promise<ShownMessage>;
  /** The setting that names that channel, which `env` leaves out. */
  deskEnv(): Record<string, string>;
  fail(fault: Fault): void;
  recover(): void;
  /** Every call that the product has made, oldest first. */
  calls(): ReceivedCall[];
  env(): Record<string, string>;
};

export type StandIns = {
  slack: ChatDriver & { standIn: FaultySlack };
  teams: ChatDriver & {
    standIn: FaultyTeams;
    /** Tells the product that it was added to the team that holds the audit channel. */
    installInTeam(): Promise<number[]>;
  };
  env(): Record<string, string>;
  /** Where the product listens. */
  pointAt(url: string): void;
  close(): Promise<void>;
};

function driverOf(
  surface: Surface,
  { faults, env }: { faults: Faults; env: () => Record<string, string> },
  roster: { enrol(entry: RosterEntry): void },
  deskEnv: Record<string, string>,
): ChatDriver {
  const audit = (): AuditThread[] =>
    surface.auditThreads().flatMap((thread) => {
      const [root, ...replies] = thread;
      return root ? { root, replies, text: thread.map(({ text }) => text).join("\n") } : [];
    });
  return {
    person: (email) => new ChatPerson(surface, email),
    enrol(entry) {
      roster.enrol(entry);
      return new ChatPerson(surface, entry.email);
    },
    audit,
    waitForAudit: (pattern) =>
      eventually(
        () => audit().findLast(({ text }) => matches(text, pattern)),
        `${String(pattern)} in the audit channel`,
        () => surface.auditThreads().flat(),
      ),
    desk: () => surface.deskMessages(),
    waitForDesk: (pattern) =>
      eventually(
        () => surface.deskMessages().findLast(({ text }) => matches(text, pattern)),
        `${String(pattern)} in the desk's channel`,
        () => surface.deskMessages(),
      ),
    deskEnv: () => deskEnv,
    fail: (fault) => faults.fail(fault),
    recover: () => faults.recover(),
    calls: () => [...faults.calls],
    env,
  };
}

export async function startStandIns(people: {
  slack?: RosterEntry[];
  teams?: RosterEntry[];
}): Promise<StandIns> {
  const sources = { nowMs: Date.now, newSecret: randomUUID };
  // With Slack's three seconds, a busy machine would fail tests that are right.
  const slack = await startFaultySlack({
    ...sources,
    people: people.slack ?? [],
    triggerLifeMs: Infinity,
  });
  const teams = await startFaultyTeams({ ...sources, people: people.teams ?? [] });
  return {
    slack: {
      ...driverOf(slackSurface(slack), slack, slack.workspace, {
        SLACK_DESK_CHANNEL: slackIds.deskChannel,
      }),
      standIn: slack,
    },
    teams: {
      ...driverOf(teamsSurface(teams), teams, teams.tenant, {
        TEAMS_DESK_CHANNEL: teamsIds.deskChannel,
      }),
      standIn: teams,
      async installInTeam() {
        const installer = teams.tenant.users.find((user) => user.inTeam) ?? teams.tenant.users[0];
        if (!installer) throw new Error("Put someone on the Teams roster to install the app.");
        const answers = await Promise.all(
          teams.client.install(installer, "team").map((send) => send()),
        );
        return answers.map(({ status }) => status);
      },
    },
    env: () => ({ ...slack.env(), ...teams.env() }),
    pointAt(url) {
      slack.sender.pointAt(url);
      teams.sender.pointAt(url);
    },
    async close() {
      await Promise.all([slack.close(), teams.close()]);
    },
  };
}
