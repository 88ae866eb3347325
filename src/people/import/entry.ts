import type { LocalDate } from "../../travel/dates.js";
import type { Gender } from "../../travel/passenger.js";

/** Undefined keeps what is stored, and null erases it. */
type Given<Value> = Value | null | undefined;

/** One person, as a file gives them. */
export type RosterEntry = {
  row: number;
  email: string;
  active: boolean;
  name: string | undefined;
  aliases: string[];
  /** The manager's email. */
  manager?: Given<string>;
  /** The email of a manager whom the file marks as a leaver. `manager` is then null. */
  managerWhoLeft?: string;
  employeeId?: Given<string>;
  department?: Given<string>;
  costCentre?: Given<string>;
  legalEntity?: Given<string>;
  grade?: Given<string>;
  groups?: string[] | undefined;
  homeAirport?: Given<string>;
  country?: Given<string>;
  locale?: Given<string>;
  givenName?: string | undefined;
  familyName?: string | undefined;
  birthDate?: Given<LocalDate>;
  gender?: Given<Gender>;
  phone?: Given<string>;
};

/** A whole company from one file. Emails are unique, and every manager is an active entry or provisioned. */
export type Roster = {
  entries: RosterEntry[];
  /** Whether the file has a column of aliases. If not, the stored ones stay. */
  listsAliases: boolean;
  /** Whether given and family names were split from a full name, and so may be wrong. */
  splitsNames: boolean;
  /** Whether its names are legal ones. If not, the stored ones stay. */
  listsLegalNames: boolean;
  /** Staff whom the file lists with no email. They have not left, so they stay as they are. */
  withoutEmail: { name: string | null; employeeId: string | null }[];
};
