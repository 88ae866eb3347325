// Words who cannot be reached, among the admins and the approvers, and what to do about each.
import {
  checkReachability,
  FIXES,
  type Reachability,
  type Unreachable,
} from "../../admin/approvers/reachability.js";
import type { Roll } from "../../admin/approvers/roll.js";
import type { Survey } from "../../delivery/survey.js";
import type { Platform } from "../../people/account.js";
import { failed, passed, someOf, type Check } from "./check.js";

export async function checkApprovers(
  roll: Roll,
  admins: string[],
  surveys: ReadonlyMap<Platform, Survey>,
  hasEmail: boolean,
): Promise<Check[]> {
  const found = await checkReachability(roll, admins, surveys, hasEmail);
  return [checkAdmins(admins, found.admins), checkDirectory(found)];
}

const emailsOf = (people: Unreachable[]): string[] => people.map(({ email }) => email);

/** A line for each set of causes. */
function fixesFor(people: Unreachable[]): string[] {
  const byFix = new Map<string, string[]>();
  for (const { email, causes } of people) {
    const fix = causes.map((cause) => FIXES[cause]).join(" Or: ");
    byFix.set(fix, [...(byFix.get(fix) ?? []), email]);
  }
  return [...byFix].map(([fix, emails]) => `${someOf(emails)}. ${fix}`);
}

function checkAdmins(admins: string[], lost: Unreachable[]): Check {
  const name = "admins";
  if (admins.length === 0) {
    const detail = "There are none, so nobody is told when a trip needs attention.";
    return failed(name, detail, "List their email addresses in WAYLEAVE_ADMINS.");
  }
  if (lost.length === 0) return passed(name, `${someOf(admins)} will be told of trouble.`);
  const fixes = [
    "In WAYLEAVE_ADMINS, use the addresses of their chat accounts.",
    ...fixesFor(lost),
  ];
  return failed(name, `No message can reach ${someOf(emailsOf(lost))}.`, fixes.join("\n"));
}

function checkDirectory({
  peopleCount,
  approvers,
  unchecked,
  stranded,
  heads,
}: Reachability): Check {
  const name = "approvers";
  if (peopleCount === 0) {
    const detail = "The directory is empty, so nobody has a manager.";
    return failed(name, detail, "Load it: wayleave people import people.csv");
  }
  const detail = [
    stranded.length === 0
      ? `${peopleCount} people were checked.`
      : `${stranded.length} of ${peopleCount} people have no reachable approver.`,
    approvers.length > 0 && `No card can reach these approvers: ${someOf(emailsOf(approvers))}.`,
    approvers.length > 10 && "wayleave doctor --json lists them all.",
    // Every company has someone at the top, which is worth a mention and not a failure.
    heads.length > 0 &&
      `Nobody is above ${someOf(heads)}: the policy can name a fallback approver (approval.fallback).`,
    unchecked.length > 0 && `${unchecked.length} approvers could not be looked up just now.`,
  ]
    .filter((line) => line !== false)
    .join(" ");
  const fixes = fixesFor(approvers);
  const listed = approvers.length > 0 && { unreachable: approvers };
  // A large company always has a few, and their requests go to somebody else.
  if (stranded.length === 0) return { ...passed(name, [detail, ...fixes].join("\n")), ...listed };
  fixes.push(
    `Give ${someOf(stranded)} a manager who can be reached, or name a fallback approver ` +
      "in the policy (approval.fallback).",
  );
  return { ...failed(name, detail, fixes.join("\n")), ...listed };
}
