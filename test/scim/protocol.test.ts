// The protocol, with requests as Okta's and Entra's documents give them.
import { beforeAll, describe, expect, test } from "vitest";
import { createToken } from "../../src/admin/tokens.js";
import { users } from "../../src/api/scim/users.js";
import { editsIn } from "../../src/people/scim/edits.js";
import { TRAVEL, USER as USER_TYPE } from "../../src/people/scim/schemas.js";
import { detailsOf } from "../../src/store/people/people.js";
import { DATABASE_KINDS } from "../support/database.js";
import { useOffice } from "../support/office.js";
import {
  connect,
  managedBy,
  replace,
  USER,
  WORK,
  workEmail,
  type Body,
  type Provider,
} from "./provider.js";

describe.each(DATABASE_KINDS)("on the %s database", (database) => {
  const office = useOffice({ database });
  let idp: Provider;
  beforeAll(async () => void (idp = await connect(office)));

  let made = 0;
  const someone = (more: object = {}) => idp.create(`u${++made}@example.com`, "Una User", more);
  const managerOf = async (user: Body) => (await idp.personOf(user)).managerId;
  const groupsOf = async (user: Body) => (await idp.personOf(user)).groups;
  const membersOf = async (group: Body) =>
    (((await idp.read(group)).members ?? []) as Body[]).map(({ value }) => value as string).sort();
  const idsOf = (...resources: Body[]) => resources.map(({ id }) => id as string).sort();

  test("only a token of scope scim opens it, and every refusal is a SCIM error", async () => {
    const { token } = await createToken(office.context, { name: "Books", scope: "write" });
    const as = (Authorization: string) => idp.send("GET", "/Users", undefined, { Authorization });

    const answers = [await as(""), await as("Bearer wrong"), await as(`Bearer ${token}`)];
    for (const path of [
      "/Nowhere",
      "/Users/none",
      "/Groups/%00",
      "/Schemas/none",
      "/ResourceTypes/none",
      "/Me",
    ])
      answers.push(await idp.send("GET", path));
    answers.push(await idp.send("DELETE", "/Schemas"), await idp.send("POST", "/Users", "{"));

    expect(answers.map(({ status }) => status)).toEqual([
      401, 401, 403, 404, 404, 404, 404, 404, 501, 405, 400,
    ]);
    for (const { status, headers, body } of answers) {
      expect(headers.get("Content-Type")).toContain("application/scim+json");
      expect(body).toMatchObject({
        schemas: ["urn:ietf:params:scim:api:messages:2.0:Error"],
        status: String(status),
      });
    }
  });

  test("every attribute that /Schemas offers can be added, replaced and removed, and reads back as sent", async () => {
    const sample = (attribute: Body, word: string): unknown => {
      const one = attribute.subAttributes
        ? Object.fromEntries(
            (attribute.subAttributes as Body[]).map((it) => [it.name, sample(it, word)]),
          )
        : attribute.type === "boolean" || `${word} ${attribute.name}`;
      return attribute.multiValued ? [one] : one;
    };
    const type = await idp.ok("GET", "/ResourceTypes/User");
    const user = await someone();
    let tried = 0;

    for (const urn of [
      type.schema,
      ...(type.schemaExtensions as Body[]).map(({ schema }) => schema),
    ]) {
      for (const attribute of (await idp.ok("GET", `/Schemas/${urn}`)).attributes as Body[]) {
        if (attribute.required || attribute.mutability === "readOnly") continue;
        const path = `${urn}:${attribute.name}`;
        for (const op of ["add", "replace", "remove"]) {
          const value = op === "remove" ? undefined : sample(attribute, op);
          const after = await idp.patch(user, { op, path, value });
          expect((urn === USER ? after : after[urn])?.[attribute.name], `${op} ${path}`).toEqual(
            value,
          );
        }
        tried += 1;
      }
    }

    expect(tried).toBeGreaterThan(25);
    expect(await idp.ok("GET", "/ServiceProviderConfig")).toMatchObject({
      patch: { supported: true },
    });
  });

  test("Okta looks a user up, creates them, replaces them, and its password is kept nowhere", async () => {
    expect(
      await idp.ok(
        "GET",
        '/Users?filter=userName eq "test.user@okta.local"&startIndex=1&count=100',
      ),
    ).toEqual({
      schemas: ["urn:ietf:params:scim:api:messages:2.0:ListResponse"],
      totalResults: 0,
      startIndex: 1,
      itemsPerPage: 0,
      Resources: [],
    });
    const sent = {
      userName: "Test.User@okta.local",
      name: { givenName: "Test", middleName: "", familyName: "User" },
      ...workEmail("test.user@okta.local"),
      phoneNumbers: [{ type: "mobile", value: "(312) 555-0142" }],
      addresses: [{ type: "work", country: "US", streetAddress: "1 Quiet Lane" }],
      locale: "en_US",
      externalId: "00ujl29u0le5T6Aj10h7",
      groups: [],
      active: true,
      [WORK]: {
        department: "Sales",
        costCenter: "4100",
        employeeNumber: "7",
        organization: "Acme Inc",
      },
      [TRAVEL]: { grade: "L5", homeAirport: "ORD", birthDate: "1988-04-17", gender: "F" },
    };
    const withPassword = { ...sent, password: "1mz050nq" };

    const {
      status,
      headers,
      body: user,
    } = await idp.send("POST", "/Users", withPassword, { "Content-Type": "application/json" });
    await idp.patch(
      user,
      { op: "replace", value: { password: "1mz050nq" } },
      replace("password", "1mz050nq"),
    );

    expect([status, headers.get("Location")]).toEqual([
      201,
      `https://travel.example.com/scim/v2/Users/${user.id}`,
    ]);
    expect(await idp.read(user)).toEqual({
      ...sent,
      id: user.id,
      schemas: [USER, WORK, TRAVEL],
      meta: user.meta,
    });
    const person = await idp.personOf(user);
    expect(person).toMatchObject({
      email: "test.user@okta.local",
      name: "Test User",
      department: "Sales",
      costCentre: "4100",
      employeeId: "7",
      legalEntity: "Acme Inc",
      locale: null,
      grade: "L5",
      homeAirport: "ORD",
      inDirectory: true,
      provisioned: true,
    });
    expect(detailsOf(person, office.context.cipher)).toEqual({
      givenName: "Test",
      familyName: "User",
      phone: "+13125550142",
      birthDate: "1988-04-17",
      gender: "female",
    });
    const { resource } = await office.engine.db.scimUser.findUniqueOrThrow({
      where: { id: user.id },
    });
    const everywhere = JSON.stringify([await office.dump(), office.log.lines]);
    expect(everywhere).not.toMatch(/1mz050nq|Quiet Lane|555-?0142|1988-04-17/);
    expect(JSON.stringify(office.context.cipher.open(resource))).not.toContain("1mz050nq");
    expect(await idp.find('userName eq "TEST.USER@OKTA.LOCAL"')).toEqual([user.id]);
    expect(await idp.refusal("POST", "/Users", { userName: "test.user@OKTA.local" })).toMatch(
      /^409 uniqueness/,
    );

    await idp.ok("PUT", `/Users/${user.id}`, {
      ...user,
      [WORK]: { costCenter: "4200" },
      active: false,
    });
    expect(await idp.personOf(user)).toMatchObject({
      department: null,
      costCentre: "4200",
      active: false,
    });
    await idp.ok("PUT", `/Users/${user.id}`, { userName: user.userName });
    expect(await idp.read(user)).toMatchObject({ active: false });
  });

  test("Entra's capitals, quoted booleans, dotted keys and absent work email all work", async () => {
    const user = await idp.create("bk@corp.example.com", "Bea Kemp", {
      active: "True",
      roles: [],
      meta: { resourceType: "User" },
    });

    const after = await idp.patch(
      user,
      { op: "Add", path: 'emails[type eq "work"].value', value: "Bea.Kemp@example.com" },
      replace('phoneNumbers[type eq "mobile"].Value', "+44 20 7946 0958"),
      replace('roles[primary eq "True"].value', "traveller"),
      { op: "replace", value: { "name.familyName": "Lund", [`${WORK}:department`]: "Legal" } },
      replace("urn:ietf:params:scim:schemas:extension:Custom:2.0:User:tag", "ignored"),
      replace("active", "False"),
    );

    expect(after).toMatchObject({
      emails: [{ type: "work", value: "Bea.Kemp@example.com" }],
      phoneNumbers: [{ type: "mobile", value: "+44 20 7946 0958" }],
      roles: [{ primary: true, value: "traveller" }],
      name: { givenName: "Bea", familyName: "Lund" },
      [WORK]: { department: "Legal" },
      active: false,
    });
    expect(await idp.personOf(user)).toMatchObject({
      email: "bea.kemp@example.com",
      aliases: ["bk@corp.example.com"],
      name: "Bea Lund",
      active: false,
    });
    const removal = { op: "Remove", path: 'phoneNumbers[type eq "mobile"].value' };
    expect(await idp.patch(user, removal)).not.toHaveProperty("phoneNumbers");
    expect((await idp.send("DELETE", `/Users/${user.id}`)).status).toBe(204);
    expect((await idp.send("GET", `/Users/${user.id}`)).status).toBe(404);
  });

  test("a faulty operation changes nothing, and is named", async () => {
    const user = await someone(workEmail("faulty@example.com"));
    const refusals = [];
    for (const operation of [
      replace("shoeSize", "9"),
      replace("__proto__.polluted", "yes"),
      replace("active", "maybe"),
      replace("title", { a: 1 }),
      replace("title", "nul\0"),
      replace("id", "other"),
      replace('emails[value co "zz"].value', "a@example.com"),
      { op: "remove", path: "userName" },
      { op: "remove" },
      { op: "move", path: "title" },
    ])
      refusals.push(
        (
          await idp.refusal("PATCH", `/Users/${user.id}`, [replace("nickName", "Half"), operation])
        ).split(":")[0],
      );

    expect(refusals.join()).toBe(
      "invalidPath invalidPath invalidValue invalidValue invalidValue mutability noTarget invalidValue noTarget invalidSyntax"
        .split(" ")
        .map((type) => `400 ${type}`)
        .join(),
    );
    expect(await idp.read(user)).toEqual(user);
  });

  test("filters, pages and chosen attributes", async () => {
    const emails = [
      { type: "work", value: "kit@example.com" },
      { type: "home", value: "kit@home.test" },
    ];
    const kit = await idp.create('CORP\\kit "k"', "Kit Finder", {
      externalId: "Ext-1",
      emails,
      title: "Finder",
    });
    const lou = await idp.create("lou@example.com", "Lou Finder", managedBy(kit.id));

    const cases: [string, ...Body[]][] = [
      [String.raw`userName eq "corp\\kit \"k\""`, kit],
      ['externalId eq "Ext-1"', kit],
      ['externalId eq "ext-1"'],
      ['emails[type eq "work"].value eq "KIT@example.com"', kit],
      ['emails[type eq "work"].value eq "kit@home.test"'],
      ['emails.value ew "@home.test"', kit],
      [`id eq "${lou.id}" and manager eq "${kit.id}"`, lou],
      [`${USER}:name.familyName eq "finder" and not (title pr)`, lou],
      ['userName sw "lou@" or externalId eq "Ext-1"', kit, lou],
      ['name.familyName eq "Finder" and meta.lastModified gt "2027-01-01T00:00:00Z"', kit, lou],
    ];
    for (const [filter, ...expected] of cases)
      expect((await idp.find(filter)).sort(), filter).toEqual(idsOf(...expected));
    for (const filter of ["userName eq", 'shoeSize eq "9"', `userName eq "${"\n".repeat(99)}`])
      expect(await idp.refusal("GET", `/Users?filter=${encodeURIComponent(filter)}`)).toMatch(
        /^400 invalidFilter/,
      );

    const all = await idp.ok("GET", "/Users?attributes=userName");
    expect(await idp.ok("GET", "/Users?startIndex=2&count=1&attributes=userName")).toMatchObject({
      totalResults: all.Resources.length,
      startIndex: 2,
      itemsPerPage: 1,
      Resources: [all.Resources[1]],
    });
    expect(await idp.ok("GET", "/Users?count=0&startIndex=-4")).toMatchObject({
      startIndex: 1,
      Resources: [],
    });
    expect(await idp.read(kit, "?attributes=name.givenName,emails.type")).toEqual({
      schemas: [USER],
      id: kit.id,
      name: { givenName: "Kit" },
      emails: [{ type: "work" }, { type: "home" }],
    });
    for (const path of ["/Users/.search", "/.search"]) {
      const { Resources } = await idp.ok("POST", path, {
        filter: 'title eq "Finder"',
        excludedAttributes: ["emails", "id"],
      });
      expect(Resources).toEqual([{ ...kit, emails: undefined }]);
    }
  });

  test("a manager is found however they are named, even before they exist", async () => {
    const names = ["Boss@Example.com", "boss@corp.example.com", "00uBoss", "E-900"];
    const early = await Promise.all(names.map((value) => someone(managedBy({ value }))));
    expect(await managerOf(early[0]!)).toBeNull();

    const boss = await idp.create("boss@corp.example.com", "Bo Boss", {
      ...workEmail("boss@example.com"),
      externalId: "00uBoss",
      [WORK]: { employeeNumber: "E-900" },
    });
    const [bare, listed] = [await someone(), await someone()];
    await idp.patch(bare, { op: "Add", path: `${WORK}:manager`, value: boss.id });
    await idp.patch(listed, {
      op: "Add",
      path: "manager",
      value: [{ $ref: null, value: boss.id }],
    });

    for (const user of [...early, bare, listed]) expect(await managerOf(user)).toBe(boss.id);
    expect((await idp.read(early[0]!))[WORK]).toEqual({ manager: { value: "Boss@Example.com" } });
    await idp.patch(bare, { op: "Remove", path: `${WORK}:manager` });
    await idp.patch(listed, replace(`${WORK}:manager`, ""));
    expect([await managerOf(bare), await managerOf(listed)]).toEqual([null, null]);
  });

  test("nobody comes to manage themselves, and two who swap places end up right", async () => {
    const head = await someone();
    await idp.patch(head, replace("manager", head.id));
    const deputy = await someone(managedBy(head.id));
    expect(await managerOf(head)).toBeNull();

    await idp.patch(head, replace("manager", deputy.id));
    expect([await managerOf(head), await managerOf(deputy)]).toEqual([null, head.id]);

    await idp.patch(deputy, { op: "remove", path: "manager" });
    expect([await managerOf(head), await managerOf(deputy)]).toEqual([deputy.id, null]);
  });

  test("a group's name follows its members through every way of changing them", async () => {
    const [a, b, c] = [await someone(), await someone(), await someone()];
    const group = await idp.group("Field", a);
    const other = await idp.group("Board", a);

    await idp.patch(group, {
      op: "Add",
      path: "members",
      value: [b, c, a].map(({ id }) => ({ $ref: null, value: id })),
    });
    await idp.patch(group, { op: "Remove", path: "members", value: [{ $ref: null, value: b.id }] });
    expect(await membersOf(group)).toEqual(idsOf(a, c));
    await idp.patch(
      group,
      { op: "remove", path: `members[value eq "${c.id}"]` },
      { op: "remove", path: "members", value: [] },
    );
    await idp.patch(group, { op: "replace", value: { id: group.id, displayName: "Field Sales" } });
    expect([await groupsOf(a), await groupsOf(b), await groupsOf(c)]).toEqual([
      ["Board", "Field Sales"],
      [],
      [],
    ]);
    expect(
      ((await idp.read(a)).groups as Body[]).map(({ display }) => display as string).sort(),
    ).toEqual(["Board", "Field Sales"]);

    expect(await idp.find('displayName eq "field sales"', "Groups")).toEqual([group.id]);
    expect(await idp.find(`id eq "${group.id}" and members eq "${a.id}"`, "Groups")).toEqual([
      group.id,
    ]);
    expect(await idp.find(`members[value eq "${b.id}"]`, "Groups")).toEqual([]);
    expect(await idp.read(group, "?excludedAttributes=members")).not.toHaveProperty("members");
    expect(await idp.refusal("POST", "/Groups", { displayName: "BOARD" })).toMatch(
      /^409 uniqueness/,
    );
    expect(
      await idp.refusal("PATCH", `/Groups/${group.id}`, [
        replace("members", [{ value: "nobody" }]),
      ]),
    ).toMatch(/^400.*id nobody/);

    await idp.patch(group, replace("members", [{ value: b.id }]));
    expect(await membersOf(group)).toEqual([b.id]);
    await idp.ok("DELETE", `/Users/${b.id}`);
    await idp.ok("PUT", `/Groups/${group.id}`, {
      displayName: "Field",
      members: [b, c].map(({ id }) => ({ value: id })),
    });
    await idp.ok("DELETE", `/Groups/${other.id}`);
    expect([await groupsOf(a), await groupsOf(b), await groupsOf(c)]).toEqual([[], [], ["Field"]]);
    await idp.patch(group, { op: "remove", path: "members" });
    expect([await membersOf(group), await groupsOf(c)]).toEqual([[], []]);
  });

  test("changes that come to different replicas at once all take effect", async () => {
    const user = await someone();
    const fields = ["title", "nickName", "userType", "timezone"];

    await Promise.all(
      fields.map((name) => {
        // A copy of the database is not queued behind the others in this process.
        const replica = { ...office.context, database: { ...office.context.database } };
        const edits = editsIn(USER_TYPE.root, "replace", { [name]: name });
        return users.update({ ...replica, baseUrl: "", privileged: {} }, user.id, edits, false);
      }),
    );

    expect(await idp.read(user)).toMatchObject(Object.fromEntries(fields.map((it) => [it, it])));
  });

  test("changes that come at once all take effect, and the same user twice is made once", async () => {
    const [user, group] = [await someone(), await idp.group("Crowd")];
    const crowd = await Promise.all([1, 2, 3, 4, 5].map(() => someone()));
    const fields = ["title", "nickName", "userType", "timezone"];

    const [twins] = await Promise.all([
      Promise.all([1, 2].map(() => idp.send("POST", "/Users", { userName: "twin@example.com" }))),
      ...fields.map((path) => idp.patch(user, replace(path, path))),
      ...crowd.map(({ id }) =>
        idp.patch(group, { op: "add", path: "members", value: [{ value: id }] }),
      ),
    ]);

    expect(twins.map(({ status }) => status).sort((x, y) => x - y)).toEqual([201, 409]);
    expect(await idp.read(user)).toMatchObject(
      Object.fromEntries(fields.map((path) => [path, path])),
    );
    expect(await membersOf(group)).toEqual(idsOf(...crowd));
  });
});
