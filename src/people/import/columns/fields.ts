/**
 * What an import can take from a file, under the names that `--map` uses. Each field lists the
 * header meanings that fit it, the best first. A word with "?" may be missing.
 */
const PATTERNS = {
  email: ["email work person? user? id?", "email person? user? id? login?"],
  sign_in: ["upn", "login user? name?"],
  aliases: ["alias email?", "email work second"],
  name: [
    "legal name full? person?",
    "full name person? user?",
    "name person?",
    "first last name person? legal?",
    "person",
    "display name person? user?",
    "preferred name full?",
    "cn",
  ],
  given_name: ["legal first name? person?", "first name? person? user?", "preferred first name"],
  family_name: ["legal last name? person?", "last name? person? user?", "preferred last name"],
  employee_id: ["person id", "staffid", "id"],
  manager: [
    "manager email work? person? user?",
    "manager upn",
    "manager path",
    "manager id person? user? position? object? login?",
    "manager staffid",
    "manager login",
    "manager person? job?",
    "manager name full? display? legal? preferred? person?",
    "manager first name legal?",
    "approver email? name? id?",
    "supervisory",
  ],
  manager_key: [
    "person id",
    "staffid",
    "id user? object? position? login?",
    "login user? name?",
    "path",
    "user",
  ],
  department: ["department name? home? person?", "department id home?", "team name?"],
  cost_centre: ["cost id home?", "cost name? home?"],
  legal_entity: [
    "entity legal name? home? employment?",
    "entity name? home? employment?",
    "entity id legal? home?",
  ],
  grade: ["grade job? person? name?", "grade id job?"],
  groups: ["group travel? name? user?"],
  home_airport: ["airport home? preferred? id?"],
  locale: ["locale preferred? home? user? id?"],
  country: ["country work? home? id? name?"],
  date_of_birth: ["birth date? person?"],
  gender: ["sex legal? person?", "gender legal sex?", "gender sex? person?"],
  phone: [
    "mobile phone? id? work? personal? person?",
    "phone id? personal? person?",
    "phone work id?",
  ],
  status: [
    "status person? user? employment? position? id?",
    "state person? user? employment?",
    "active person? user? status?",
    "inactive person? user?",
    "type user?",
    "sitafa",
    "uac",
  ],
  leaving_date: ["leaving date? employment? work? person?"],
} satisfies Record<string, string[]>;

export type Field = keyof typeof PATTERNS;

export function isField(name: string): name is Field {
  return Object.hasOwn(PATTERNS, name);
}

export const FIELDS: Field[] = Object.keys(PATTERNS).filter(isField);

/** Where a header's meaning stands among those that fit a field, from 0; -1 if it does not fit. */
export function rankOf(field: Field, meaning: string): number {
  if (meaning === "") return -1;
  const words = meaning.split(" ");
  return PATTERNS[field].findIndex((pattern) => {
    const parts = pattern.split(" ");
    return (
      parts.every((part) => part.endsWith("?") || words.includes(part)) &&
      words.every((word) => parts.includes(word) || parts.includes(`${word}?`))
    );
  });
}
