import { expect, test } from "vitest";
import { planImport } from "../../src/people/import/plan.js";
import type { DirectoryPerson } from "../../src/people/person.js";
import { codesAndRows, read } from "./reading.js";

function plan(file: string, stored: DirectoryPerson[]) {
  const provisioned = stored.filter((person) => person.provisioned);
  const { roster, problems, warnings } = read(file, { provisioned });
  let made = stored.length;
  const newId = () => `p${++made}`;
  const planned = planImport(roster, stored, { allowMassDeactivation: false, newId });
  return {
    ...planned,
    problems: [...problems, ...planned.problems],
    warnings: [...planned.warnings, ...warnings],
  };
}

/** Whoever is named Sam or Sue belongs to the identity provider. */
function directory(...rows: string[]): DirectoryPerson[] {
  const { writes } = plan(["email,name,manager,employee id,aliases", ...rows].join("\n"), []);
  return writes.map((person) => ({ ...person, provisioned: /^S(am|ue)/.test(person.name) }));
}

const SAM = "sam@example.com,Sam Spruce,,71,ss@example.com";
const ANN = "ann@example.com,Ann Ash,,1,";

test("a file neither changes nor drops the identity provider's people, and says so", () => {
  const stored = directory(SAM, "sue@example.com,Sue Sorrel,,72,", ANN);

  const { writes, warnings, problems } = plan(
    `email,name,manager,status
     ann@example.com,Ann Ash,,Active
     sam@example.com,Samuel Other,ann@example.com,Terminated`,
    stored,
  );

  expect([writes, problems]).toEqual([[], []]);
  expect(warnings).toEqual([
    {
      code: "provisioned",
      rows: [3],
      message:
        "1 row is left alone, since your identity provider manages sam@example.com through SCIM. Change them there.",
    },
  ]);
});

test.each([
  ["their alias", "ss@example.com,Somebody Else,,99,"],
  ["their employee id and a new address", "sam.spruce@example.com,Sam Spruce,,71,"],
])("a row with %s makes no second person, and can be a manager", (_, row) => {
  const [address] = row.split(",");
  const { writes } = plan(
    `email,name,manager,employee id,aliases\n${row}\nann@example.com,Ann Ash,${address},1,`,
    directory(SAM, ANN),
  );
  expect(writes).toMatchObject([{ email: "ann@example.com", managerId: "p1" }]);
});

test("nobody in a file takes their address as an alias", () => {
  const { writes } = plan(
    "email,name,aliases\nann@example.com,Ann Ash,sam@example.com ss@example.com aa@example.com",
    directory(SAM, ANN),
  );
  expect(writes).toMatchObject([{ aliases: ["aa@example.com"] }]);
});

test.each(["sam@example.com", "SS@example.com", "071", "Sam Spruce", "Sam Spruce (71)"])(
  "a manager who is not in the file is found by %s",
  (cell) => {
    const { writes, problems } = plan(
      `email,name,manager\nann@example.com,Ann Ash,${cell}`,
      directory(SAM, ANN),
    );
    expect(problems).toEqual([]);
    expect(writes).toMatchObject([{ email: "ann@example.com", managerId: "p1" }]);
  },
);

test("a cycle through the identity provider's people stops the import", () => {
  const { problems } = plan(
    "email,name,manager\nann@example.com,Ann Ash,sam@example.com",
    directory(ANN, "sam@example.com,Sam Spruce,ann@example.com,71,"),
  );
  expect(codesAndRows(problems)).toEqual([["cycle", 2]]);
});

test("a cut-off file is measured against the file's own people", () => {
  const many = (name: string, count: number) =>
    Array.from({ length: count }, (_, at) => `${name}${at}@example.com,${name} Tree,,,`);
  const { problems } = plan(
    "email,name\nann@example.com,Ann Ash",
    directory(ANN, ...many("Bob", 3), ...many("Sam", 100)),
  );
  expect(problems[0]?.message).toContain("3 of 4 people");
});
