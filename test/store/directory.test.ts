import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { openCipher } from "../../src/store/db/cipher.js";
import type { Database } from "../../src/store/db/database.js";
import { importRoster } from "../../src/store/people/directory.js";
import { openQueue, type Queue } from "../../src/store/queue/queue.js";
import { read } from "../people/reading.js";
import { DATABASE_KINDS, openTestDatabase } from "../support/database.js";

const cipher = openCipher("ab".repeat(32));
const log = { info() {}, warn() {}, error() {} };

const ANN = "ann@example.com,Ann Ash,,1";
const BOB = "bob@example.com,Bob Birch,ann@example.com,2";
const file = (...rows: string[]) => ["email,name,manager,employee id", ...rows].join("\n");

describe.each(DATABASE_KINDS)("on the %s database", (kind) => {
  let database: Database;
  let queue: Queue;

  beforeAll(async () => {
    database = await openTestDatabase(kind);
    queue = await openQueue(database, log);
  });
  afterAll(async () => {
    await queue.stop();
    await database.close();
  });
  beforeEach(async () => {
    await database.prisma.$executeRaw`TRUNCATE person, pgboss.job CASCADE`;
  });

  const load = (text: string, options = {}, withQueue = queue) =>
    importRoster({ database, cipher, queue: withQueue }, read(text).roster, {
      dryRun: false,
      allowMassDeactivation: false,
      ...options,
    });
  const person = (email: string) => database.prisma.person.findUniqueOrThrow({ where: { email } });
  const everyone = () => database.prisma.person.findMany({ orderBy: { email: "asc" } });
  const jobs = () => database.prisma.$queryRaw`SELECT name, data FROM pgboss.job`;
  const clearJobs = () => database.prisma.$executeRaw`TRUNCATE pgboss.job`;

  test("six plain columns give all that an airline needs, encrypted", async () => {
    await load(`email,name,manager,date_of_birth,gender,phone,groups
      ann@example.com,Ann O'Ash,,1970-01-20,F,+1 312 555 0100,"{a}\\;b,""c"""`);

    const ann = await person("ann@example.com");
    expect(ann).toMatchObject({ name: "Ann O'Ash", groups: ['b,"c"', "{a}\\"], inDirectory: true });
    expect(Buffer.from(ann.listed!).toString("latin1")).not.toMatch(/1970|555/);
    expect(cipher.open(ann.listed!)).toEqual({
      givenName: "Ann",
      familyName: "O'Ash",
      birthDate: "1970-01-20",
      gender: "female",
      phone: "+13125550100",
    });
  });

  test("someone met in chat is adopted by alias with all that is theirs, or else left alone", async () => {
    const own = {
      stated: cipher.seal({ phone: "1" }),
      language: "pt-BR",
      usualOrigin: "GRU",
      admittedBy: "x",
    };
    await database.prisma.person.createMany({
      data: [
        { id: "chat-ann", email: "aa@example.com", name: "annie", ...own },
        { id: "chat-zed", email: "zed@example.com", name: "Zed" },
      ],
    });

    await load("email,name,aliases\nann@example.com,Ann Ash,aa@example.com");

    expect(await everyone()).toMatchObject([
      {
        id: "chat-ann",
        email: "ann@example.com",
        aliases: ["aa@example.com"],
        inDirectory: true,
        ...own,
      },
      { id: "chat-zed", active: true, inDirectory: false },
    ]);
  });

  test("a chat account joins the directory's person once its address becomes their alias", async () => {
    await load(file(ANN));
    const account = {
      id: "slack:U1",
      platform: "slack",
      userId: "U1",
      standing: "member",
      address: {},
      checkedAt: new Date(0),
    };
    await database.prisma.person.create({
      data: { id: "chat", email: "aa@example.com", name: "annie", accounts: { create: account } },
    });

    await load("email,aliases\nann@example.com,aa@example.com");

    const { personId } = await database.prisma.account.findFirstOrThrow();
    expect(personId).toBe((await person("ann@example.com")).id);
    expect(await database.prisma.person.count({ where: { email: "aa@example.com" } })).toBe(0);
  });

  test("a leaver is deactivated, and a job moves their approvals on", async () => {
    await load(file(ANN, BOB));
    await clearJobs();

    await load(file(ANN));

    expect((await person("bob@example.com")).active).toBe(false);
    expect(await jobs()).toEqual([{ name: "timer", data: { kind: "leavers" } }]);
  });

  test("a new manager queues that job too, and a file that changes nobody does not", async () => {
    await load(file(ANN, BOB));
    await clearJobs();

    await load(file(ANN, BOB));
    expect(await jobs()).toEqual([]);

    await load(file("ann@example.com,Ann Ash,bob@example.com,1", "bob@example.com,Bob Birch,,2"));
    expect(await jobs()).toEqual([{ name: "timer", data: { kind: "leavers" } }]);
  });

  test("a country is remembered, so that a later file cannot lose it unasked", async () => {
    const rows = Array.from(
      { length: 30 },
      (_, n) => `p${n}@example.com,${n < 27 ? "DE" : "Schweiz"}`,
    );
    await load(["email,country", ...rows].join("\n"));

    const { problems } = await load(["email,country", ...rows.slice(0, 27)].join("\n"));

    expect(problems[0]?.message).toContain("lose Switzerland (3 of 3)");
  });

  test("a leaver who was never imported is stored, so as to be turned away", async () => {
    await load(
      "email,name,status,phone\nann@example.com,Ann Ash,Active,\nlee@example.com,Lee Leaver,Terminated,3125550100",
    );
    expect(await person("lee@example.com")).toMatchObject({ active: false, listed: null });
  });

  test("a dry run, a refusal and a failure at the last step all leave the directory as it was", async () => {
    await load(file(ANN, BOB));
    await clearJobs();
    const before = await everyone();
    const stranger = file("cy@example.com,Cy Cedar,,3");
    const broken = Object.assign(Object.create(queue) as Queue, {
      add: () => Promise.reject(new Error("Lost")),
    });

    const dry = await load(stranger, { dryRun: true, allowMassDeactivation: true });
    const refused = await load(stranger);
    await expect(load(stranger, { allowMassDeactivation: true }, broken)).rejects.toThrow("Lost");

    expect(dry.preview.removed).toHaveLength(2);
    expect(refused).toMatchObject({ applied: false, problems: [{ code: "mass_deactivation" }] });
    expect([await everyone(), await jobs()]).toEqual([before, []]);
  });

  test("two people can swap addresses", async () => {
    const others = ["cy@example.com,Cy Cedar,,3", "di@example.com,Di Dogwood,,4"];
    await load(file(ANN, BOB, ...others));
    const { id } = await person("ann@example.com");

    await load(file("bob@example.com,Ann Ash,,1", "ann@example.com,Bob Birch,,2", ...others));

    expect(await person("bob@example.com")).toMatchObject({ id, name: "Ann Ash", aliases: [] });
  });

  test("two imports at once add everybody once, managers listed last included", async () => {
    const rows = Array.from(
      { length: 2_100 },
      (_, n) => `p${n}@example.com,P ${n},${n < 2_099 ? `p${n + 1}@example.com` : ""},`,
    );

    const results = await Promise.all([load(file(...rows)), load(file(...rows))]);

    expect(results.map(({ preview }) => preview.added.length).sort((a, b) => a - b)).toEqual([
      0, 2_100,
    ]);
    expect((await person("p0@example.com")).managerId).toBe((await person("p1@example.com")).id);
  });
});
