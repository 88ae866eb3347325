// The directory: listing it, downloading it, and asking chat about everyone in it.
import { z } from "zod";
import type { Cause } from "../../admin/approvers/reachability.js";
import { exportDirectory } from "../../admin/directory/export.js";
import type { LookedUp } from "../../admin/directory/look-up.js";
import { hasImported } from "../../store/people/edits.js";
import {
  countPeople,
  PEOPLE_VIEWS,
  searchPeople,
  type PeopleCounts,
  type PersonRow,
} from "../../store/reports/people.js";
import { localDateAt } from "../../travel/dates.js";
import { Download, parseInput, type ApiRequest } from "../handler.js";

export type Listed = Omit<PersonRow, "causes" | "lookedUpAt"> & {
  /** Any one of the fixes is enough. */
  unreachable: { fixes: string[]; at: string } | null;
};

export type Directory = {
  counts: PeopleCounts;
  people: Listed[];
  more: boolean;
  hasEmail: boolean;
  hasImported: boolean;
};

const PAGE_SIZE = 100;

/** For a travel admin. `wayleave doctor` names the settings, for whoever runs the server. */
const ADVICE: Record<Cause, string> = {
  no_slack_account:
    "In Slack, no colleague has this email, and guests do not count. Correct it, or ask IT to invite them.",
  no_teams_account:
    "In Teams, no colleague has this email, and guests do not count. Correct it, or ask IT whether their account is closed.",
  teams_unseen: "Ask them to open Wayleave in Teams and send it any message, such as “hello”.",
  teams_app_missing: "Ask them, or IT, to add the Wayleave app in Teams.",
  several_accounts: "Two Teams accounts have this email. Ask IT to take it off one of them.",
  someone_elses: "This email leads to a colleague's chat account. Give them their own.",
  left: "This email belongs to someone who has left. Give them their own.",
};

const filterSchema = z.object({
  q: z.string().trim().max(200).default(""),
  only: z.enum(PEOPLE_VIEWS).default("all"),
  after: z.string().max(100).optional(),
});

export function listed({ causes, lookedUpAt, ...row }: PersonRow): Listed {
  const fixes = Object.entries(ADVICE).flatMap(([cause, fix]) =>
    causes?.includes(cause) ? fix : [],
  );
  return { ...row, unreachable: causes && lookedUpAt && { fixes, at: lookedUpAt.toISOString() } };
}

export async function people({ engine, query }: ApiRequest): Promise<Directory> {
  const platforms = [...engine.rosters.keys()];
  const rows = await searchPeople(
    engine.db,
    platforms,
    parseInput(filterSchema, query),
    PAGE_SIZE + 1,
  );
  return {
    counts: await countPeople(engine.db, platforms),
    people: rows.slice(0, PAGE_SIZE).map(listed),
    more: rows.length > PAGE_SIZE,
    hasEmail: engine.hasEmail === true,
    hasImported: await hasImported(engine.db),
  };
}

export async function peopleCsv({ engine, audit }: ApiRequest): Promise<Download> {
  const { csv, count } = await exportDirectory(engine);
  await audit({ action: "exported_people", detail: `${count} ${count === 1 ? "row" : "rows"}` });
  const today = localDateAt(engine.nowMs(), engine.company.timeZone);
  return new Download(`wayleave-people-${today}.csv`, [csv]);
}

export function lookUpPeople({ checkups, body }: ApiRequest): Promise<LookedUp> {
  parseInput(z.object({ run: z.literal(true) }), body);
  return checkups.lookUp();
}
