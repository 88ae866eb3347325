import type { Details } from "../travel/passenger.js";

export function addressesOf({ email, aliases }: { email: string; aliases: string[] }): string[] {
  return [email, ...aliases];
}

/** For a record that loses its email. Emails are unique, and it stays for the sake of its trips. */
export function formerAddress({ id, email }: { id: string; email: string }): string {
  return `${email}.former-${id}.invalid`;
}

/** The part of a stored person that an import reads and writes. */
export type DirectoryPerson = {
  id: string;
  email: string;
  aliases: string[];
  name: string;
  managerId: string | null;
  /** False for someone known only from chat. */
  inDirectory: boolean;
  /** True when an identity provider owns them, through SCIM. An import then leaves them alone. */
  provisioned: boolean;
  active: boolean;
  employeeId: string | null;
  department: string | null;
  costCentre: string | null;
  legalEntity: string | null;
  grade: string | null;
  groups: string[];
  homeAirport: string | null;
  /** Where they work: an ISO code, or the words of the file where they name no known country. */
  country: string | null;
  locale: string | null;
  details: Details;
};

export type Absence = { fromMs: number; untilMs: number; delegateId: string | null };
