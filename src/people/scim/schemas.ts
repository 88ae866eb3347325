// The attributes of RFC 7643. One table is published, checks what is sent, and resolves paths.

export type Attribute = {
  name: string;
  type: "string" | "boolean" | "dateTime" | "reference" | "binary" | "complex";
  description?: string;
  multiValued?: boolean;
  required?: boolean;
  caseExact?: boolean;
  mutability?: "readOnly" | "immutable";
  uniqueness?: "server";
  canonicalValues?: string[];
  referenceTypes?: string[];
  subAttributes?: Attribute[];
};

/** A complex attribute that is named by its URN, which is how an extension sits in a resource. */
type Schema = Attribute & { title: string; subAttributes: Attribute[] };

export type ResourceType = {
  name: "User" | "Group";
  schema: Schema;
  extensions: Schema[];
  /** The whole resource: its schema's attributes, the common ones and its extensions. */
  root: Attribute;
};

export type Resource = Record<string, unknown>;

export const ENTERPRISE = "urn:ietf:params:scim:schemas:extension:enterprise:2.0:User";
export const TRAVEL = "urn:ietf:params:scim:schemas:extension:wayleave:2.0:User";

function text(name: string, more: Partial<Attribute> = {}): Attribute {
  return { name, type: "string", ...more };
}

const texts = (names: string): Attribute[] => names.split(" ").map((name) => text(name));

function complex(name: string, subAttributes: Attribute[], more?: Partial<Attribute>): Attribute {
  return { name, type: "complex", subAttributes, ...more };
}

function reference(name: string, to: string, more?: Partial<Attribute>): Attribute {
  return { name, type: "reference", referenceTypes: [to], caseExact: true, ...more };
}

function list(name: string, types?: string, fields = texts("value display")): Attribute {
  const type = text("type", types ? { canonicalValues: types.split(" ") } : {});
  const primary: Attribute = { name: "primary", type: "boolean" };
  return complex(name, [...fields, type, primary], { multiValued: true });
}

function schema(name: string, title: string, description: string, all: Attribute[]): Schema {
  return { name, type: "complex", title, description, subAttributes: all };
}

const READ_ONLY = { mutability: "readOnly" } as const;
const IMMUTABLE = { mutability: "immutable" } as const;
const UNIQUE = { required: true, uniqueness: "server" } as const;

const COMMON: Attribute[] = [
  text("id", { caseExact: true, ...READ_ONLY }),
  text("externalId", { caseExact: true }),
  complex(
    "meta",
    [
      ...texts("resourceType location"),
      { name: "created", type: "dateTime" },
      { name: "lastModified", type: "dateTime" },
    ],
    READ_ONLY,
  ),
];

function resourceType(
  name: ResourceType["name"],
  core: Schema,
  ...extensions: Schema[]
): ResourceType {
  const root = complex(core.name, [...COMMON, ...core.subAttributes, ...extensions]);
  return { name, schema: core, extensions, root };
}

export const USER: ResourceType = resourceType(
  "User",
  schema("urn:ietf:params:scim:schemas:core:2.0:User", "User", "Someone who can book or approve", [
    text("userName", UNIQUE),
    complex(
      "name",
      texts("formatted familyName givenName middleName honorificPrefix honorificSuffix"),
    ),
    ...texts("displayName nickName title userType preferredLanguage locale timezone"),
    reference("profileUrl", "external"),
    { name: "active", type: "boolean" },
    list("emails", "work home other"),
    list("phoneNumbers", "work home mobile fax pager other"),
    list(
      "addresses",
      "work home other",
      texts("formatted streetAddress locality region postalCode country"),
    ),
    list("ims"),
    list("photos", "photo thumbnail", [reference("value", "external"), text("display")]),
    list("entitlements"),
    list("roles"),
    complex(
      "groups",
      [text("value", READ_ONLY), reference("$ref", "Group", READ_ONLY), text("display", READ_ONLY)],
      { multiValued: true, ...READ_ONLY },
    ),
  ]),
  schema(ENTERPRISE, "EnterpriseUser", "Their place in the company", [
    ...texts("employeeNumber costCenter organization division department"),
    complex("manager", [
      text("value", { description: "An id, userName, externalId, email or employee number" }),
      reference("$ref", "User"),
      text("displayName"),
    ]),
  ]),
  schema(TRAVEL, "WayleaveUser", "What a travel policy or an airline needs besides", [
    text("grade"),
    text("homeAirport", { description: "An airport's code, or a city" }),
    text("birthDate", { description: "YYYY-MM-DD" }),
    text("gender", { description: "female, male or X" }),
  ]),
);

export const GROUP: ResourceType = resourceType(
  "Group",
  schema("urn:ietf:params:scim:schemas:core:2.0:Group", "Group", "A group that a policy can name", [
    text("displayName", UNIQUE),
    complex(
      "members",
      [
        text("value", { caseExact: true, ...IMMUTABLE }),
        reference("$ref", "User", IMMUTABLE),
        text("type", { canonicalValues: ["User"], ...IMMUTABLE }),
      ],
      { multiValued: true },
    ),
  ]),
);

export function isObject(value: unknown): value is Resource {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function subAttribute(parent: Attribute, name: string): Attribute | undefined {
  return parent.subAttributes?.find((one) => one.name.toLowerCase() === name.toLowerCase());
}

/** The attributes along "name.givenName", with or without a schema's URN. Null if there are none. */
export function attributesAlong(parent: Attribute, path: string): Attribute[] | null {
  const whole = subAttribute(parent, path);
  if (whole) return [whole];
  const extensions = (parent.subAttributes ?? []).filter(({ name }) => name.startsWith("urn:"));
  const named = [parent, ...extensions].find(
    ({ name }) =>
      name.startsWith("urn:") && path.toLowerCase().startsWith(`${name.toLowerCase()}:`),
  );
  const [first = "", ...rest] = path.slice(named ? named.name.length + 1 : 0).split(".");
  // Entra names the manager with no URN.
  const owner = named ?? [parent, ...extensions].find((one) => subAttribute(one, first)) ?? parent;
  const along = owner === parent ? [] : [owner];
  for (const name of [first, ...rest]) {
    const next = subAttribute(along.at(-1) ?? parent, name);
    if (!next) return null;
    along.push(next);
  }
  return along;
}
