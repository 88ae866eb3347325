// Which approvers and admins no card can reach, why, and who is then left with no approver at all.
// It asks the chat platforms, and neither installs nor sends anything.
import type { Finding, Obstacle, Survey } from "../../delivery/survey.js";
import type { Platform } from "../../people/account.js";
import type { Roll, RollPerson } from "./roll.js";

export type Cause = Obstacle | "left" | "someone_elses";

/** `causes` has one for each platform. Mending any one of them is enough. */
export type Unreachable = { email: string; causes: Cause[] };

export type Reachability = {
  /** How many active people the directory lists. */
  peopleCount: number;
  /** Managers in the directory, and people whom the policy names. */
  approvers: Unreachable[];
  admins: Unreachable[];
  /** Those about whom a platform gave no answer. They count as reachable. */
  unchecked: string[];
  /** People whose requests nobody could take. */
  stranded: string[];
  /** The same, for those at the top of the company. */
  heads: string[];
};

export const FIXES: Record<Cause, string> = {
  no_slack_account: "In Slack, no full member has that address: correct it, or invite them.",
  no_teams_account: "In Entra ID, no open member account has that address: correct it.",
  teams_unseen:
    "Teams has not told Wayleave of them, and often does not when a setup policy pushes the app: " +
    "add the app to a team that they are in, have them send it any message, or turn on Graph " +
    "with TEAMS_GRAPH_URL (docs/teams.md).",
  teams_app_missing:
    "They do not have the Teams app: install it for them, or let Wayleave do so (docs/teams.md).",
  several_accounts: "Two Teams accounts have that address, so neither is used: take it off one.",
  someone_elses:
    "That address leads to the chat account of someone else in the directory: use their own.",
  left: "They have left the directory: name somebody else.",
};

/** The manager, and the five levels above them that a request can be passed up to. */
const LEVELS = 6;

/** Someone who is only named has no entry of their own. */
type Subject = { email: string; person: RollPerson | undefined };

/** With `hasEmail`, a request reaches anyone who has not left. An admin's alerts still need chat. */
export async function checkReachability(
  roll: Roll,
  admins: string[],
  surveys: ReadonlyMap<Platform, Survey>,
  hasEmail: boolean,
): Promise<Reachability> {
  const active = roll.people.filter((person) => person.inDirectory && person.active);
  const byId = new Map(roll.people.map((person) => [person.id, person]));
  const byEmail = indexByEmail(roll.people);
  const managerIds = new Set(active.map(({ managerId }) => managerId));
  const managers = active.filter(({ id }) => managerIds.has(id)).map(mainAddress);
  const approvers = [...new Set([...roll.named, ...managers])];

  const subjects = [...new Set([...admins, ...approvers])].map((email) => ({
    email,
    person: byEmail.get(email),
  }));
  const { causes, unchecked } = await findCauses(subjects, byEmail, surveys);
  const getsRequests = (email: string): boolean =>
    !causes.has(email) || (hasEmail && !causes.get(email)?.includes("left"));
  const unreachableAmong = (emails: string[]): Unreachable[] =>
    emails.flatMap((email) => {
      const theirs = causes.get(email);
      return theirs ? [{ email, causes: theirs }] : [];
    });

  const lastResort = [...roll.fallback.emails, ...(roll.fallback.admins ? admins : [])].filter(
    getsRequests,
  );
  const hasApprover = (person: RollPerson): boolean => {
    let manager = byId.get(person.managerId ?? "");
    for (let level = 0; manager && level < LEVELS; level++) {
      if (manager.active && getsRequests(mainAddress(manager))) return true;
      manager = byId.get(manager.managerId ?? "");
    }
    return lastResort.some((email) => !person.emails.includes(email));
  };
  // A new directory holds only the admins, so they count as heads until they get a manager.
  const isHead = ({ id, emails, managerId }: RollPerson): boolean =>
    managerId === null && (managerIds.has(id) || emails.some((email) => admins.includes(email)));
  const without = active.filter((person) => !hasApprover(person));
  return {
    peopleCount: active.length,
    approvers: unreachableAmong(approvers.filter((email) => !getsRequests(email))),
    admins: unreachableAmong(admins),
    unchecked: hasEmail ? [] : unchecked,
    stranded: without.filter((person) => !isHead(person)).map(mainAddress),
    heads: without.filter(isHead).map(mainAddress),
  };
}

export function indexByEmail(people: RollPerson[]): Map<string, RollPerson> {
  const listed = people.filter(({ inDirectory }) => inDirectory);
  // Later entries win: the directory's over chat's, and a main address over an alias.
  return new Map([
    ...people.flatMap((one) => one.emails.map((email) => [email, one] as const)),
    ...listed.flatMap((one) => one.emails.map((email) => [email, one] as const)),
    ...listed.map((one) => [mainAddress(one), one] as const),
  ]);
}

function mainAddress({ emails: [email = ""] }: RollPerson): string {
  return email;
}

/** Each platform is asked once, about all whom no earlier one can reach. */
export async function findCauses(
  subjects: Subject[],
  byEmail: ReadonlyMap<string, RollPerson>,
  surveys: ReadonlyMap<Platform, Survey>,
): Promise<{ causes: Map<string, Cause[]>; unchecked: string[] }> {
  const causes = new Map<string, Cause[]>();
  const unsure = new Set<string>();
  const addressesOf = ({ email, person }: Subject): string[] => person?.emails ?? [email];
  const judge = ({ person }: Subject, finding: Finding | undefined): Cause | "ok" | "unknown" => {
    if (typeof finding !== "object") return finding ?? "unknown";
    const owner = finding.emails.map((email) => byEmail.get(email)).find((one) => one?.inDirectory);
    return person?.inDirectory && owner && owner !== person ? "someone_elses" : "ok";
  };

  for (const { email, person } of subjects) {
    if (person?.active === false) causes.set(email, ["left"]);
    else if (!person?.platforms.some((platform) => surveys.has(platform))) causes.set(email, []);
  }
  for (const survey of surveys.values()) {
    const open = subjects.filter(({ email }) => causes.get(email)?.includes("left") === false);
    if (open.length === 0) break;
    const findings = await survey(
      open.flatMap((one) =>
        addressesOf(one).map((email) => ({ email, employeeId: one.person?.employeeId ?? null })),
      ),
    );
    for (const subject of open) {
      const verdicts = addressesOf(subject).map((email) => judge(subject, findings.get(email)));
      const cause = verdicts.find((verdict) => verdict !== "ok" && verdict !== "unknown");
      if (verdicts.includes("ok")) causes.delete(subject.email);
      else if (cause && !verdicts.includes("unknown")) causes.get(subject.email)?.push(cause);
      else unsure.add(subject.email);
    }
  }
  const unchecked = [...unsure].filter((email) => causes.has(email));
  for (const email of unchecked) causes.delete(email);
  return { causes, unchecked };
}
