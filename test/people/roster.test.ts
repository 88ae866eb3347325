import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { planImport } from "../../src/people/import/plan.js";

import { chart, codesAndRows, read } from "./reading.js";

const problemsOf = (...args: Parameters<typeof read>) => codesAndRows(read(...args).problems);
const warningsOf = (...args: Parameters<typeof read>) =>
  codesAndRows(read(...args).warnings).filter(([code]) => code !== "no_manager_column");

describe("managers", () => {
  test("cycles, unknown managers and duplicate emails are all named by row at once", () => {
    expect(
      problemsOf(`Staff

        email,name,manager
        a@example.com,Ann A,b@example.com
        b@example.com,Bob B,a@example.com
        c@example.com,Cy C,a@example.com
        d@example.com,Di D,ghost@example.com
        C@example.com,Cy Other,
        e@example.com,Ed E,ghost@example.com
        f@example.com,Flo F,f@example.com`),
    ).toEqual([
      ["cycle", 4, 5],
      ["duplicate_email", 6, 8],
      ["unknown_manager", 7, 9],
      ["cycle", 10],
    ]);
  });

  const namesakes = `email,name,employee id,manager
    j1@example.com,José Silva,1,
    j2@example.com,Jose Silva,2,`;

  test("a name that two people share is never guessed", () => {
    const { problems } = read(`${namesakes}\na@example.com,Ann A,3,José Silva`);
    expect(codesAndRows(problems)).toEqual([["ambiguous_manager", 4]]);
    expect(problems[0]?.message).toContain("j1@example.com in row 2 and j2@example.com in row 3");
  });

  test.each(["Jose Silva (2)", "2 - Jose Silva", "002", "2.0", "2.00E+00", "２"])(
    "%s tells namesakes apart",
    (cell) => {
      expect(chart(read(`${namesakes}\na@example.com,Ann A,3,${cell}`))[2]).toBe("Ann A <a> → j2");
    },
  );

  test.each(["Silva", "Ann A (2)", "9"])("%s names nobody for certain", (cell) => {
    expect(problemsOf(`${namesakes}\na@example.com,Ann A,3,${cell}`)).toEqual([
      ["unknown_manager", 4],
    ]);
  });

  test("a namesake who has left, or has no email, still makes a name ambiguous", () => {
    const file = `email,name,manager,status\nj@example.com,Jo Silva,,\na@example.com,Ann A,Jo Silva,`;
    expect(problemsOf(`${file}\nk@example.com,Jo Silva,,Terminated`)).toEqual([
      ["ambiguous_manager", 3],
    ]);
    expect(problemsOf(`${file}\n,Jo Silva,,`)).toEqual([["ambiguous_manager", 3]]);
  });

  test("an unknown email is not passed over for a name that happens to match", () => {
    expect(
      problemsOf(`email,name,manager email,manager name
        j@example.com,Jo Silva,,
        a@example.com,Ann A,jo.silva@example.com,Jo Silva`),
    ).toEqual([["unknown_manager", 3]]);
  });

  test("two columns that name different managers are a problem", () => {
    expect(
      problemsOf(`email,name,Employee #,SupervisorID,Reporting to
        a@example.com,Ann Ash,1,,
        b@example.com,Bob Birch,2,,
        c@example.com,Cy Cedar,3,2,Ann Ash`),
    ).toEqual([["conflicting_managers", 4]]);
  });

  test("ids that fit two columns differently need --map", () => {
    const file = `email,name,Employee #,PersonID,SupervisorID
      a@example.com,Ann A,1,2,
      b@example.com,Bob B,2,1,
      c@example.com,Cy C,3,3,2`;
    expect(problemsOf(file)).toEqual([["ambiguous_column"]]);
    const map = [{ field: "manager_key", column: "PersonID" } as const];
    expect(chart(read(file, { map }))[2]).toBe("Cy C <c> → a");
  });

  test("a chief executive who is their own manager has none", () => {
    const file = `email,name,manager\na@example.com,Ann A,a@example.com\nb@example.com,Bob B,a@example.com`;
    expect(chart(read(file))).toEqual(["Ann A <a> → nobody", "Bob B <b> → a"]);
    expect(warningsOf(file)).toEqual([["own_manager", 2]]);
  });

  test("a manager who has left is nobody's manager, with a warning", () => {
    const file = `email,name,manager,status\na@example.com,Ann A,,Suspended\nb@example.com,Bob B,a@example.com,Active`;
    expect(chart(read(file))).toEqual(["Bob B <b> → nobody"]);
    expect(warningsOf(file)).toEqual([["absent_manager", 3]]);
  });

  test("unknown managers can be allowed", () => {
    const reading = read("email,name,manager\na@example.com,Ann A,Gus Ghost", {
      allowUnknownManagers: true,
    });
    expect([reading.problems, codesAndRows(reading.warnings)]).toEqual([
      [],
      [["unknown_manager", 2]],
    ]);
  });
});

describe("columns", () => {
  test("--map takes a column by header or letter, or none", () => {
    const reading = read(
      `Courriel,Qui,Manager,Chef,Department
       a@example.com,Ann A,Bob B,,X
       b@example.com,Bob B,,Ann A,Y`,
      {
        map: [
          { field: "email", column: "courriel" },
          { field: "name", column: "B" },
          { field: "manager", column: "Chef" },
          { field: "department", column: "" },
        ],
      },
    );
    expect(chart(reading)).toEqual(["Ann A <a> → nobody", "Bob B <b> → a"]);
    expect(reading.unusedColumns).toEqual(["Manager", "Department"]);
  });

  test("the one column of addresses is found under any header", () => {
    expect(chart(read("Name,Courriel\nAnn A,a@example.com"))).toEqual(["Ann A <a> → nobody"]);
  });

  test("headers that only resemble a field are not taken", () => {
    const { unusedColumns } =
      read(`Name,Email,SSN,SN,Emergency Contact Phone,Marital Status,Manager,Job Title
      Ann A,a@example.com,x,1,3125550100,Separated,Yes,Chief`);
    expect(unusedColumns).toHaveLength(6);
  });

  test("a personal address is never taken for a work address unasked", () => {
    const { problems } = read(
      "Name,Personal Email,Manager Email\nAnn A,a@example.net,b@example.com",
    );
    expect(problems[0]?.message).toMatch(/--map email=COLUMN.*"Personal Email" \(B\)/);
  });

  test.each([
    ["", "no_people"],
    ["email,name,manager", "no_people"],
    ["a@example.com,Ann A\nb@example.com,Bob B", "no_header"],
    ["email,name,email\na@example.com,Ann A,b@example.com", "ambiguous_column"],
    ["email,name,manager\na@example,Ann A,", "bad_email"],
    ["email,name,manager\na@example.com,Ash, Ann,\nb@example.com,Bob B,", "shifted_row"],
    ['email,name,manager\na@example.com,"Ann A,\nb@example.com,Bob B",', "joined_rows"],
    ['email\tname\tmanager\na@example.com\t"Ann A\t\nb@example.com\tBob B"\t', "joined_rows"],
  ])("%j is refused as %s", (text, code) => {
    expect(problemsOf(text).map(([one]) => one)).toEqual([code]);
  });

  test("a separator after every row but the header is harmless", () => {
    expect(chart(read("email,name\na@example.com,Ann A,\nb@example.com,Bob B,"))).toHaveLength(2);
  });

  test("a last row that stops short is pointed out", () => {
    const file = "email,name,grade\na@example.com,Ann A,1\nb@example.com,Bob B,2\nc@example.com,Cy";
    expect(warningsOf(file)).toEqual([["short_last_row", 4]]);
  });
});

describe("values", () => {
  test("every optional column is read, in Portuguese too", () => {
    const { roster } =
      read(`Nome completo;E-mail;Matrícula;Setor;Centro de Custo;Nível;Grupos;Aeroporto;Idioma;País;Data de Nascimento;Sexo;Celular;Alias
      Rui da Silva Filho;rui@example.com;007;Vendas;01.02;P2;diretoria, brasil;São Paulo (gru);pt_br;Brasil;30/08/1984;Masculino;(11) 95555-0103;SMTP:rui@example.com|smtp:R@example.net|sip:x@example.com`);
    expect(roster.entries).toEqual([
      {
        row: 2,
        email: "rui@example.com",
        name: "Rui da Silva Filho",
        givenName: "Rui",
        familyName: "da Silva Filho",
        active: true,
        aliases: ["r@example.net"],
        employeeId: "007",
        department: "Vendas",
        costCentre: "01.02",
        country: "BR",
        grade: "P2",
        groups: ["brasil", "diretoria"],
        homeAirport: "GRU",
        locale: "pt-BR",
        birthDate: "1984-08-30",
        gender: "male",
        phone: "+5511955550103",
      },
    ]);
  });

  const births = (cells: string[], dateOrder?: "dmy" | "mdy") => {
    const rows = cells.map((cell, n) => `p${n}@example.com;Ann A;${cell}`);
    const reading = read(["email;name;DOB", ...rows].join("\n"), { dateOrder });
    return { ...reading, dates: reading.roster.entries.map(({ birthDate }) => birthDate) };
  };

  test.each([
    "1990-03-24",
    "1990/3/24",
    "24/03/1990",
    "3/24/90",
    "24.03.1990",
    "19900324",
    "32956",
    "24-Mar-90",
    "March 24th, 1990",
    "24 de março de 1990",
    "3/24/1990 12:00:00 AM",
    "1990-03-24T03:00:00.000Z",
  ])("%s is 24 March 1990", (cell) => {
    expect(births([cell]).dates).toEqual(["1990-03-24"]);
  });

  test("03/04/1990 is read only when the column or the admin settles its order", () => {
    expect(births(["03/04/1990", "24/03/1990"]).dates[0]).toBe("1990-04-03");
    expect(births(["03/04/1990", "03/24/1990"]).dates[0]).toBe("1990-03-04");
    expect(births(["03/04/1990"], "mdy").dates[0]).toBe("1990-03-04");
    for (const others of [[], ["24/03/1990", "03/24/1990"]]) {
      const { dates, warnings } = births(["03/04/1990", ...others]);
      expect(dates[0]).toBeUndefined();
      expect(codesAndRows(warnings)).toContainEqual(["ambiguous_date", 2]);
    }
  });

  test.each(["31/02/1990", "1900-01-01", "2026-05-01", "Mar 24", "1990-03-23T23:00:00Z"])(
    "%s is no birth date, and is not repeated",
    (cell) => {
      const { dates, warnings } = births([cell]);
      expect(dates).toEqual([undefined]);
      expect(codesAndRows(warnings)).toContainEqual(["bad_date_of_birth", 2]);
      expect(JSON.stringify(warnings)).not.toContain(cell);
    },
  );

  test("a birth date or phone in the wrong column is not repeated either", () => {
    const { problems } = read(
      "email,name,manager\n1990-03-24,Ann A,\nb@example.com,Bob B,+1 312 555 0100",
    );
    expect(problems).toHaveLength(2);
    expect(JSON.stringify(problems)).not.toMatch(/1990|555/);
  });

  test("an unreadable value is left out, and is not taken for an empty one", () => {
    const file =
      "email,name,home airport,department,phone\na@example.com,Ann A,SAN JOSE,#N/A,5.51196E+12";
    expect(read(file).roster.entries[0]).toMatchObject({
      homeAirport: undefined,
      department: undefined,
      phone: undefined,
    });
    expect(warningsOf(file)).toHaveLength(3);
  });

  test("a name with symbols is kept as written, and not offered to an airline", () => {
    const [entry] = read('email,name\na@example.com,"Ann 🌴 away, back soon, maybe"').roster
      .entries;
    expect(entry).toMatchObject({ name: "Ann 🌴 away, back soon, maybe", givenName: undefined });
  });

  test("an address that two people claim is nobody's alias", () => {
    const { roster } = read(`email,name,aliases
      a@example.com,Ann A,sales@example.com b@example.com ann@example.com
      b@example.com,Bob B,sales@example.com`);
    expect(roster.entries.map(({ aliases }) => aliases)).toEqual([["ann@example.com"], []]);
  });
});

describe("leavers", () => {
  test("someone who was hired again is current", () => {
    const file = `email,name,status,termination date,rehire date
      a@example.com,Ann A,Terminated,2020-01-01,
      a@example.com,Ann A,Active,2020-01-01,
      b@example.com,Bob B,,2020-01-01,2022-01-01
      c@example.com,Cy C,Full-time,2020-01-01,`;
    expect(chart(read(file))).toEqual(["Ann A <a> → nobody", "Bob B <b> → nobody"]);
  });

  const problemsOf = (file: string, options = {}) => codesAndRows(read(file, options).problems);

  test("an unknown status or an unclear last day stops the import, until the admin says what it means", () => {
    const file = `email,name,status,last day
      a@example.com,Ann A,Zz,
      b@example.com,Bob B,,02/04/2027
      c@example.com,Cy C,Yy,
      d@example.com,Di D,Xx,2020-01-01`;
    const meant = { activeStatus: ["zz"], leaverStatus: ["Yy"], dateOrder: "dmy" as const };

    expect(chart(read(file))).toEqual([]);
    expect(problemsOf(file)).toEqual([
      ["unknown_status", 2],
      ["unclear_leaving_date", 3],
      ["unknown_status", 4],
    ]);
    expect(problemsOf(file, meant)).toEqual([]);
    expect(chart(read(file, meant))).toEqual(["Ann A <a> → nobody", "Bob B <b> → nobody"]);
  });

  test("an empty cell under Active is asked about", () => {
    const file = "email,name,active\na@example.com,Ann A,Yes\nb@example.com,Bob B,";
    expect(read(file).problems[0]?.message).toContain("--leaver-status empty");
    expect(chart(read(file, { leaverStatus: ["empty"] }))).toEqual(["Ann A <a> → nobody"]);
  });

  test("statuses under an unknown header are asked about", () => {
    const file = "email,name,Tila\na@example.com,Ann A,Active\nb@example.com,Bob B,Inactive";
    expect(problemsOf(file)).toEqual([["ambiguous_column", 1]]);
    expect(chart(read(file, { map: [{ field: "status", column: "C" }] }))).toHaveLength(1);
    expect(chart(read(file, { map: [{ field: "status", column: "" }] }))).toHaveLength(2);
  });

  test("someone who was working their notice has left once their last day is past", () => {
    const file = `email,name,status,last day
      a@example.com,Ann A,Notice,2027-03-01
      b@example.com,Bob B,Notice,2027-02-28`;
    expect(chart(read(file))).toEqual(["Ann A <a> → nobody"]);
  });
});

test("whatever the cells hold, a file is refused or gives a sound directory", () => {
  const cell = fc.oneof(
    fc.constantFrom(
      "a@example.com",
      "b@example.com",
      "c@example.com",
      "Ann A",
      "Bob B",
      "1",
      "01",
      "",
      "Terminated",
      "CN=Ann A,DC=x",
    ),
    fc.string({ unit: "binary", maxLength: 6 }),
  );
  const row = fc.tuple(
    fc.constantFrom("a", "b", "c", "d"),
    fc.array(cell, { minLength: 7, maxLength: 7 }),
  );
  fc.assert(
    fc.property(fc.array(row, { maxLength: 4 }), (rows) => {
      const lines = rows.map(([who, cells]) =>
        [`${who}@example.com`, ...cells].map((one) => `"${one.replaceAll('"', '""')}"`).join(","),
      );
      const { roster, problems } = read(
        ["email,name,manager,id,status,aliases,dob,groups", ...lines].join("\n"),
      );
      let count = 0;
      const { writes } = planImport(roster, [], {
        allowMassDeactivation: true,
        newId: () => `id${count++}`,
      });
      if (problems.length > 0) return;

      const addresses = writes.flatMap(({ email, aliases }) => [email, ...aliases]);
      expect(new Set(addresses).size).toBe(addresses.length);
      const above = new Set<string | null>([null]);
      for (const { id, managerId, active } of writes) {
        expect(above).toContain(managerId);
        if (active) above.add(id);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
