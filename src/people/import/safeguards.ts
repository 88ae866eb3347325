// Checks that stop an import from deactivating a part of the company, or locking its admins out.
import { parsePhoneNumberFromString } from "libphonenumber-js/min";
import { fold } from "../../travel/text.js";
import { countryName, placeByCode } from "../../travel/places/places.js";
import { quoted, someOf, type Finding } from "./findings.js";
import type { DirectoryPerson } from "../person.js";

/** Everyone as the import would leave them, by id. */
type After = Map<string, DirectoryPerson>;

export type Admins = {
  /** The lower-case emails in WAYLEAVE_ADMINS. */
  admins?: string[] | undefined;
  /** The id of the admin who is importing, in the console. */
  importerId?: string | undefined;
};

const MASS_SHARE = 0.1;
const FEW_LEAVERS = 2;
/** A group counts as lost from this share, since a filtered export often keeps one or two of it. */
const WHOLE_SHARE = 0.9;
const SMALLEST_GROUP = 2;
const MOST_GROUPS_NAMED = 10;

/** Their stated country, or else that of their home airport or their phone number. */
function countryOf({ country, homeAirport, details: { phone } }: DirectoryPerson): string | null {
  const code =
    country ??
    placeByCode(homeAirport ?? "")?.country ??
    (phone && parsePhoneNumberFromString(phone)?.country);
  return code ?? null;
}

/** The ways in which an export gets filtered. */
const GROUPINGS: {
  of: (person: DirectoryPerson) => string | null;
  describe: (value: string) => string;
}[] = [
  { of: countryOf, describe: (it) => (/^[A-Z]{2}$/.test(it) ? countryName(it, "en") : quoted(it)) },
  { of: ({ department }) => department, describe: (it) => `the department ${quoted(it)}` },
  { of: ({ costCentre }) => costCentre, describe: (it) => `the cost centre ${quoted(it)}` },
  { of: ({ legalEntity }) => legalEntity, describe: (it) => `the legal entity ${quoted(it)}` },
  { of: ({ email }) => email.split("@")[1] ?? null, describe: (it) => `the domain ${it}` },
];

const count = (people: number): string => people.toLocaleString("en-US");

function lostGroups(staff: DirectoryPerson[], leavers: Set<DirectoryPerson>): string[] {
  if (leavers.size < SMALLEST_GROUP) return [];
  return GROUPINGS.flatMap(({ of, describe }) => {
    const groups = new Map<string, { value: string; size: number; lost: number }>();
    for (const person of staff) {
      const value = of(person);
      if (!value) continue;
      const key = fold(value);
      const group = groups.get(key) ?? { value, size: 0, lost: 0 };
      groups.set(key, group);
      group.size += 1;
      if (leavers.has(person)) group.lost += 1;
    }
    return [...groups.values()]
      .filter(({ size, lost }) => lost >= SMALLEST_GROUP && lost >= size * WHOLE_SHARE)
      .map(({ value, size, lost }) => `${describe(value)} (${count(lost)} of ${count(size)})`);
  });
}

/** A filtered or cut-off export looks just like a part of the company leaving. */
export function massDeactivation(stored: DirectoryPerson[], after: After): Finding[] {
  const staff = stored.filter((it) => it.active && it.inDirectory && !it.provisioned);
  const leavers = new Set(staff.filter(({ id }) => !after.get(id)?.active));
  const share = leavers.size / Math.max(1, staff.length);
  const groups = lostGroups(staff, leavers);
  if (groups.length === 0 && share <= (leavers.size <= FEW_LEAVERS ? 0.5 : MASS_SHARE)) return [];
  const lost = groups.length > 0 ? `, and lose ${someOf(groups, MOST_GROUPS_NAMED, String)}` : "";
  const message =
    `This would deactivate ${count(leavers.size)} of ${count(staff.length)} people ` +
    `(${Math.round(share * 100)}%)${lost}. Check that the file lists the whole company. ` +
    "If they have all left, add --allow-mass-deactivation.";
  return [{ code: "mass_deactivation", rows: [], message }];
}

/**
 * An admin is an active person with an address that the settings list, so an import ends that right
 * by deactivating them or by taking the address away. That is allowed while another admin remains.
 */
export function adminLockout(
  stored: DirectoryPerson[],
  after: After,
  mergers: { fromId: string; intoId: string }[],
  { admins = [], importerId }: Admins,
): { problems: Finding[]; warnings: Finding[] } {
  const listedAs = ({ email, aliases }: DirectoryPerson): string | undefined =>
    admins.find((address) => address === email || aliases.includes(address));
  const isAdmin = (person: DirectoryPerson | undefined): boolean =>
    person !== undefined && person.active && listedAs(person) !== undefined;
  const becomes = ({ id }: DirectoryPerson): DirectoryPerson | undefined =>
    after.get(mergers.find(({ fromId }) => fromId === id)?.intoId ?? id);

  const known = stored.filter(listedAs);
  const listed = [...after.values()].filter(listedAs);
  const lost = [
    // Their role comes from a group at the identity provider, so only leaving ends it.
    ...stored.filter(
      (it) => it.id === importerId && !listedAs(it) && becomes(it)?.active === false,
    ),
    ...known.filter((person) => person.active && !isAdmin(becomes(person))),
    // An admin who has never signed in has no record yet, and the file may bring one as a leaver.
    ...listed.filter((it) => !it.active && !known.some((one) => listedAs(one) === listedAs(it))),
  ];
  const isAnyLeft = listed.some(isAdmin);

  const findings = { problems: [] as Finding[], warnings: [] as Finding[] };
  for (const person of lost) {
    const address = listedAs(person) ?? person.email;
    const now = becomes(person);
    const cause = now?.active
      ? `the file changes their address to ${now.email}`
      : "the file lacks them, or marks them as a leaver";
    if (isAnyLeft && person.id !== importerId) {
      const message = `${address} loses the console, since ${cause}. Update WAYLEAVE_ADMINS.`;
      findings.warnings.push({ code: "admin_removed", rows: [], message });
      continue;
    }
    const who = person.id === importerId ? `you (${address})` : address;
    const fix = now?.active
      ? `Add ${now.email} to WAYLEAVE_ADMINS and restart, or list the old address as their alias.`
      : isAnyLeft
        ? "List yourself as active, or have another admin import it."
        : "List them as active, or put their successor or new address in WAYLEAVE_ADMINS and restart.";
    const message = `This would lock ${who} out of the console${isAnyLeft ? "" : " and leave no admin"}, since ${cause}. ${fix}`;
    findings.problems.push({ code: "admin_lockout", rows: [], message });
  }
  return findings;
}
