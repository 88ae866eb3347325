// One person edited by hand, what the next import does to that, and the directory as a file.
import { beforeEach, describe, expect, test } from "vitest";
import { addPerson, editPerson } from "../../src/admin/directory/edit-person.js";
import { exportDirectory } from "../../src/admin/directory/export.js";
import { importPeople } from "../../src/admin/people.js";
import { erasePerson } from "../../src/admin/privacy/erasure.js";
import { ownData } from "../../src/admin/privacy/own-data.js";
import type { PersonChange } from "../../src/people/edits/read-change.js";
import { readDirectory } from "../../src/store/people/directory.js";
import { handEdits, lastImport } from "../../src/store/people/edits.js";
import { requestException } from "../support/journeys.js";
import { ADMIN, useOffice } from "../support/office.js";

const office = useOffice();
const BY = { admins: [ADMIN] };

const everyone = () => readDirectory(office.engine.db, office.engine.cipher);
const stored = async (name: string) =>
  (await everyone()).find(({ email }) => email === name || email === `${name}@example.com`)!;
const edit = async (name: string, change: PersonChange) =>
  editPerson(office.context, (await stored(name)).id, change, BY);
const load = (text: string, dryRun = false) =>
  importPeople(office.context, Buffer.from(text), {
    ...BY,
    dryRun,
    allowUnknownManagers: false,
    allowMassDeactivation: true,
  });
const undone = async (text: string, dryRun = true) =>
  (await load(text, dryRun)).warnings.flatMap((it) =>
    it.code === "undoes_edit" ? it.message : [],
  );

describe("requests that wait", () => {
  test("move to the new manager, with the same deadline", async () => {
    const { ana, max } = await office.team();
    const nia = await office.hire("Nia Newboss");
    await requestException(ana);
    await max.waitFor(/asks for your approval/);
    const { deadline } = await office.tripOf(ana);

    const { notes } = await edit(ana.email, { manager: "newboss, nia" });

    expect(notes).toEqual([expect.stringContaining("moves to the new one")]);
    expect(await office.tripOf(ana)).toMatchObject({ waitingFor: [nia.email], deadline });
  });

  test("pass over a manager who is deactivated, and end when the traveller is", async () => {
    const lena = await office.hire("Lena Park");
    const max = await office.hire("Max Oduya", { manager: lena });
    const ana = await office.hire("Ana Silva", { manager: max });
    await requestException(ana);
    await max.waitFor(/asks for your approval/);

    const { notes } = await edit(max.email, { active: false });
    expect(notes).toEqual([expect.stringContaining("One person needs a new manager")]);
    expect((await office.tripOf(ana)).waitingFor).toEqual([lena.email]);

    await edit(ana.email, { active: false });
    expect((await office.tripOf(ana)).status).toBe("cancelled");
  });
});

describe("with an HR file", () => {
  const HR = `email,first name,last name,manager,department,date_of_birth,phone,home airport
${ADMIN},Ada,Admin,,Travel,1980-01-31,+13125550100,ORD
bo@example.com,Bo,Berg,${ADMIN},Sales,1981-01-31,+13125550101,ARN
cy@example.com,Cy,de la Cruz Ortiz,bo@example.com,Sales,1982-01-31,+13125550102,Narnia
jo1@example.com,Jo,Silva,bo@example.com,Sales,,,
jo2@example.com,Jo,Silva,bo@example.com,Sales,,,
lee@example.com,Lee,Leaver,bo@example.com,Sales,,,`;
  beforeEach(async () => {
    await office.engine.db.person.updateMany({ data: { grade: null, provisioned: false } });
    await load(HR);
    await office.engine.db.personEdit.deleteMany();
  });

  test("an edit reads values as an import does, and changes nothing else", async () => {
    const before = await stored("cy");

    const change = { homeAirport: "München", country: "Germany", groups: "b, a", department: " " };
    await Promise.all([edit("cy", change), edit("cy", { grade: "007" })]);

    expect(await stored("cy")).toEqual({
      ...before,
      homeAirport: "MUC",
      country: "DE",
      groups: ["a", "b"],
      department: null,
      grade: "007",
    });
    await edit("cy", { name: "Cruz Ortiz, Cyril" });
    expect(await stored("cy")).toMatchObject({
      name: "Cyril Cruz Ortiz",
      details: { givenName: "Cyril", familyName: "Cruz Ortiz", birthDate: "1982-01-31" },
    });
  });

  test.each<[PersonChange, string]>([
    [{ manager: "gus@example.com" }, "is not in the directory"],
    [{ manager: "Jo Silva" }, "fits jo1@example.com and jo2@example.com"],
    [{ manager: "bo@example.com" }, "their own manager"],
    [{ manager: "cy@example.com" }, "bo@example.com → cy@example.com → bo@example.com"],
    [{ manager: "lee@example.com" }, "Lee Leaver has left"],
    [{ homeAirport: "Narnia" }, "not one airport"],
    [{ country: "Germny" }, "not a country"],
    [{ name: " " }, "cannot be a name"],
    [{ grade: "x".repeat(201) }, "up to 200 characters"],
    [{ aliases: "bo at home" }, "not one email address"],
    [{ aliases: ["CY@example.com"] }, "belongs to Cy de la Cruz Ortiz"],
    [{ email: "lee@example.com" }, "They have left"],
  ])("%j is refused, and nothing is saved", async (change, why) => {
    await edit("lee", { active: false });
    const before = await everyone();

    await expect(edit("bo", { department: "Legal", ...change })).rejects.toThrow(why);

    expect(await everyone()).toEqual(before);
  });

  test("nobody locks themselves out, or the last admin", async () => {
    const [{ id }, bo] = [await stored(ADMIN), await stored("bo")];
    const leave = (who: string, editorId?: string, admins = [ADMIN, "cy@example.com"]) =>
      editPerson(office.context, who, { active: false }, { admins, editorId });

    await expect(leave(id, id)).rejects.toThrow("lock you out");
    await expect(leave(bo.id, bo.id)).rejects.toThrow("lock you out");
    await expect(leave(id, undefined, [ADMIN])).rejects.toThrow("leave no admin");
    await edit(ADMIN, { email: "ada.admin@example.com" });
    await expect(edit("ada.admin", { aliases: null })).rejects.toThrow("leave no admin");
    expect((await leave(id, bo.id)).notes).toContainEqual(expect.stringContaining("the console"));
    await edit("ada.admin", { active: true, email: ADMIN });
  });

  test("what an identity provider sets is changed there", async () => {
    const { id } = await stored("cy");
    await office.engine.db.person.update({ where: { id }, data: { provisioned: true } });

    await expect(edit("cy", { department: "Legal" })).rejects.toThrow("Make the change there");
    await edit("cy", { grade: "L4", department: "Sales" });

    expect(await stored("cy")).toMatchObject({ grade: "L4", provisioned: true });
  });

  test("someone known from chat keeps their record when added, or when given as another address", async () => {
    const [dee, second] = [
      await office.hire("Dee Dunn", { unlisted: true }),
      await office.hire("Bo Berg", { unlisted: true }),
    ];
    for (const person of [dee, second]) await person.say("help");
    await office.settled();
    const { id } = await stored(dee.email);
    const accountsOf = async (name: string) =>
      office.engine.db.account.count({ where: { personId: (await stored(name)).id } });

    await addPerson(office.context, { email: dee.email, name: "Dee Dunn", manager: "Berg" }, BY);
    await edit("bo", { aliases: second.email });

    expect(await stored(dee.email)).toMatchObject({ id, inDirectory: true, active: true });
    expect([await accountsOf(dee.email), await accountsOf("bo")]).toEqual([1, 1]);
    const again = addPerson(office.context, { email: dee.email, name: "Dee Dunn" }, BY);
    await expect(again).rejects.toThrow("belongs to Dee Dunn");
  });

  test("a preview names each edit that the file would undo, and only those", async () => {
    await edit("cy", { manager: ADMIN, grade: "L4", homeAirport: "MAD" });
    await edit("bo", { department: "Legal" });
    await edit("bo", { department: "Sales" });
    await edit("jo1", { active: false });
    await addPerson(office.context, { email: "eve@example.com", name: "Eve Even" }, BY);

    const expected = [
      "The file brings back Jo Silva <jo1@example.com>, who was deactivated by hand.",
      "The file deactivates Eve Even <eve@example.com>, who was added by hand.",
      "The file undoes an edit by hand: the manager of Cy de la Cruz Ortiz <cy@example.com> goes from Ada Admin to Bo Berg.",
    ];
    expect((await undone(HR.replace("Sales,1981", "Retail,1981"))).sort()).toEqual(expected);
    expect((await undone(HR, false)).sort()).toEqual(expected);

    // The file has no grades, and Cy's airport cannot be read
    expect(await stored("cy")).toMatchObject({ grade: "L4", homeAirport: "MAD" });
    expect(await undone(HR.replace("Narnia", "LIS").replace("Ortiz,bo", "Ortiz,jo1"))).toEqual([
      expect.stringMatching(/home airport .* from MAD to LIS/),
    ]);
  });

  test("what a field held before is in the person's own data, and goes when they are erased", async () => {
    await addPerson(office.context, { email: "fay@example.com", name: "Fay Fern" }, BY);
    await load(`${HR}\nfay@example.com,Fay,Fern,,Sales,,,`);
    const { id } = await edit("fay", { name: "Fay Field" });
    const { db, cipher } = office.engine;

    const own = await ownData(office.context, await db.person.findUniqueOrThrow({ where: { id } }));
    expect(own.editedByHand).toMatchObject([{ field: "name", was: "Fay Fern" }]);
    await erasePerson(office.context, "fay@example.com", { dryRun: false });
    expect(await handEdits(db, cipher, id)).toEqual([]);
  });

  test("what is changed in the download is an edit by hand, and earlier edits outlast it", async () => {
    await edit("cy", { manager: ADMIN });
    await edit("jo1", { department: "Legal" });
    await addPerson(office.context, { email: "gil@example.com", name: "Gil Gig" }, BY);
    const last = await lastImport(office.engine.db);
    const { csv } = await exportDirectory(office.context);
    const corrected = csv
      .replace(/^(bo@.*),Sales,/m, "$1,Retail,")
      .replace(",Legal,", ",Sales,")
      .replace(/^lee@.*\r\n/m, `hu@example.com,Hu Hand${",".repeat(12)}Active\r\n`);

    const { warnings } = await load(corrected);

    expect(warnings.map(({ code }) => code)).toContain("own_download");
    expect(await lastImport(office.engine.db)).toEqual(last);
    expect(
      await handEdits(office.engine.db, office.engine.cipher, (await stored("jo1")).id),
    ).toEqual([]);
    expect((await undone(HR)).sort()).toEqual([
      "The file brings back Lee Leaver <lee@example.com>, who was deactivated by hand.",
      "The file deactivates Gil Gig <gil@example.com>, who was added by hand.",
      "The file deactivates Hu Hand <hu@example.com>, who was added by hand.",
      "The file undoes an edit by hand: the department of Bo Berg <bo@example.com> goes from Retail to Sales.",
      "The file undoes an edit by hand: the manager of Cy de la Cruz Ortiz <cy@example.com> goes from Ada Admin to Bo Berg.",
    ]);
  });

  test("the download guards the codes that Excel would save as dates or other numbers", async () => {
    const cellFor = async (costCentre: string) => {
      await edit("bo", { costCentre });
      const { csv } = await exportDirectory(office.context);
      expect((await load(csv, true)).changed).toEqual([]);
      return /^bo@.*,Sales,([^,]*),/m.exec(csv)?.[1];
    };
    for (const code of ["1-2", "10/20", "1.2.3", "2024-05", "4100.10", "MAR-01", "3dec", "10:30"])
      expect(await cellFor(code)).toBe(`'${code}`);
    for (const code of ["4100", "100-200", "MAR-100", "L5"]) expect(await cellFor(code)).toBe(code);
  });

  test("the download imports again with no change, and no cell is a formula", async () => {
    const hostile = ['=HYPERLINK("http://x")', "a;=1+1", '"+1', "@sum, -2", "0042", "1e5", "＝1"];
    for (const [at, text] of hostile.entries()) {
      const person = { email: `o'h+${at}@example.com`, name: `${text} Żółć`, manager: "Berg" };
      const labels = { department: text, costCentre: text, legalEntity: text, grade: text };
      await addPerson(office.context, { ...person, ...labels, groups: [text] }, BY);
    }
    await edit("cy", { groups: ["Sales, EMEA"], aliases: "c@example.com", country: "Namibia" });
    await edit("jo1", { groups: ["[a]", "[b]"], homeAirport: "London", locale: "pt_BR" });
    await edit("bo", { active: false });
    const fromChat = { name: "Silva, Jo (she/her)", employeeId: "007" };
    await office.engine.db.person.update({ where: { email: "jo2@example.com" }, data: fromChat });
    const before = await everyone();

    const { csv } = await exportDirectory(office.context);
    const report = await load(csv);

    expect(report).toMatchObject({ applied: true, added: [], changed: [], removed: [] });
    expect(report.warnings.map(({ code }) => code)).toEqual(["absent_manager"]);
    expect(report.unusedColumns).toEqual([]);
    expect(await everyone()).toEqual(before);
    expect(csv).toContain(",'0042,");
    expect(csv).not.toMatch(/1982|555/);
    for (const cell of csv.split(/[;\n]|,(?! )/)) expect(cell).not.toMatch(/^[\s"]*[=+\-@＝]/);
  });
});
