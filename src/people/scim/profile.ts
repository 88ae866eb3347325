// What a SCIM user says of a person, read as a file's cells are. What cannot be read is left out.
import { z } from "zod";
import { localDateSchema } from "../../travel/dates.js";
import type { Name } from "../../travel/names.js";
import type { Details } from "../../travel/passenger.js";
import { fold, tidy } from "../../travel/text.js";
import { bareName, readGender, readPhone, spokenName } from "../import/columns/details.js";
import { readAirport, readCountry, readEmail, readLocale } from "../import/columns/values.js";
import { FIT_FOR_A_TICKET } from "../import/staff.js";
import { ENTERPRISE, TRAVEL, type Resource } from "./schemas.js";

const text = z
  .string()
  .transform((it) => tidy(it).replaceAll("\n", " ") || undefined)
  .optional();
const list = z
  .array(z.object({ value: text, country: text, type: text, primary: z.boolean().optional() }))
  .default([]);

const userSchema = z.object({
  userName: z.string(),
  externalId: z.string().optional(),
  active: z.boolean().optional(),
  name: z.object({ givenName: text, familyName: text, formatted: text }).default({}),
  displayName: text,
  preferredLanguage: text,
  locale: text,
  emails: list,
  phoneNumbers: list,
  addresses: list,
  [ENTERPRISE]: z
    .object({
      employeeNumber: text,
      department: text,
      costCenter: text,
      organization: text,
      manager: z.object({ value: text }).optional(),
    })
    .default({}),
  [TRAVEL]: z.object({ grade: text, homeAirport: text, birthDate: text, gender: text }).default({}),
});

type Column =
  "employeeId" | "department" | "costCentre" | "legalEntity" | "grade" | "homeAirport" | "locale";
type Listed = Details & { country?: string | undefined };

export type Profile = {
  /** In lower case, as the addresses are. */
  userName: string;
  externalId: string | null;
  active: boolean | undefined;
  name: string | undefined;
  legalName: Name | undefined;
  email: string | null;
  /** The userName, if that is an address. */
  signIn: string | null;
  workEmails: string[];
  manager: string | undefined;
  columns: Record<Column, string | undefined>;
  details: Pick<Listed, "birthDate" | "gender" | "phone" | "country">;
};

/** Sent for whoever has chosen none, wherever they are. Taken at its word, a Briton's 03/04 would be in March. */
const DEFAULT_LOCALE = "en-US";

/** Those of these types, best first. */
function ofTypes(items: z.infer<typeof list>, types: string[]): z.infer<typeof list> {
  const inOrder = items.toSorted((a, b) => Number(b.primary ?? false) - Number(a.primary ?? false));
  return types.flatMap((wanted) =>
    inOrder.filter(({ type = "" }) => type.toLowerCase() === wanted),
  );
}

export function profileOf(resource: Resource): Profile {
  const { [ENTERPRISE]: work, [TRAVEL]: travel, ...user } = userSchema.parse(resource);
  const [givenName, familyName] = [user.name.givenName, user.name.familyName].map(
    (it) => it && bareName(it),
  );
  const legalName = givenName && familyName ? { givenName, familyName } : undefined;
  const whole = legalName && `${givenName} ${familyName}`;
  const shown = user.displayName ?? user.name.formatted;
  // Entra frees a deleted user's name by putting their object id in front of it.
  const signIn = readEmail(
    user.active === false ? user.userName.replace(/^[\da-f]{32}(?=[^@])/i, "") : user.userName,
  );
  // People can often set their own home or recovery address, and an address is what opens the door.
  const emails = ofTypes(user.emails, ["work", ""]).flatMap(
    ({ value = "" }) => readEmail(value) ?? [],
  );
  const [place] = ofTypes(user.addresses, ["work", ""]).flatMap(({ country }) => country ?? []);
  const country = place && readCountry(place);
  const [phone] = ofTypes(user.phoneNumbers, ["mobile", "work", ""]).flatMap(
    ({ value = "" }) => readPhone(value, country) ?? [],
  );
  const manager = work.manager?.value;
  return {
    userName: user.userName.toLowerCase(),
    externalId: user.externalId ?? null,
    active: user.active,
    name: whole ?? ((shown && spokenName(shown)) || givenName || familyName || undefined),
    legalName: FIT_FOR_A_TICKET.test(whole ?? "") ? legalName : undefined,
    email: emails[0] ?? signIn,
    signIn,
    workEmails: ofTypes(user.emails, ["work"]).flatMap(({ value }) => value?.toLowerCase() ?? []),
    manager: manager && (readEmail(manager) ?? manager),
    columns: {
      employeeId: work.employeeNumber,
      department: work.department,
      costCentre: work.costCenter,
      legalEntity: work.organization,
      grade: travel.grade,
      homeAirport: (travel.homeAirport && readAirport(travel.homeAirport, country)) ?? undefined,
      locale: [user.preferredLanguage, user.locale]
        .flatMap((it) => readLocale(it ?? "") ?? [])
        .find((it) => it !== DEFAULT_LOCALE),
    },
    details: {
      birthDate: localDateSchema.safeParse(travel.birthDate?.slice(0, 10)).data,
      gender: readGender(travel.gender ?? "") ?? undefined,
      phone,
      country: country ?? place,
    },
  };
}

/** The values that are sent, and `erased` for those that no longer are. What was never sent is not touched. */
function sentOrErased<Values extends object, Erased>(
  now: Values,
  before: Values | undefined,
  erased: Erased,
): { [Key in keyof Values]?: NonNullable<Values[Key]> | Erased } {
  const changes: { [Key in keyof Values]?: NonNullable<Values[Key]> | Erased } = {};
  for (const key in now)
    if ((now[key] ?? before?.[key]) !== undefined) changes[key] = now[key] ?? erased;
  return changes;
}

export function columnsAfter(
  now: Profile,
  before: Profile | undefined,
): Partial<Record<Column, string | null>> {
  return sentOrErased(now.columns, before?.columns, null);
}

export function detailsAfter(stored: Listed, now: Profile, before: Profile | undefined): Listed {
  const { legalName } = now;
  // An identity provider often has "Bob" where HR's file had the passport's "Robert".
  const isRenamed = before
    ? JSON.stringify(legalName) !== JSON.stringify(before.legalName)
    : legalName !== undefined && fold(legalName.familyName) !== fold(stored.familyName ?? "");
  return {
    ...stored,
    ...sentOrErased(now.details, before?.details, undefined),
    ...(isRenamed && { givenName: legalName?.givenName, familyName: legalName?.familyName }),
  };
}
