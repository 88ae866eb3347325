import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readRoster } from "../../src/people/import/roster.js";
import { textRows, workbook } from "../spreadsheet/workbook.js";
import { chart, codesAndRows, read } from "./reading.js";

// Reconstructions with sample people. In each, Omar reports to Nora, and Lee, if listed, has left.
const EXPORTS = {
  plain: `email,name,manager
    nora@example.com,Nora Sample,
    omar@example.com,Omar Specimen,NORA@example.com`,
  Rippling: `Employee,Personal email,Work email,Manager,Manager - Work email,Employment status
    Nora Sample,n@example.net,nora@example.com,,,Active
    Omar Specimen,o@example.net,omar@example.com,Nora Sample,nora@example.com,Accepted
    Lee Leaver,l@example.net,lee@example.com,Nora Sample,nora@example.com,Terminated`,
  Gusto: `Employee Directory
    Sample Co,"1 Main St, Chicago"

    Last name,First name,Preferred first name,Email,Work email,Manager,Dismissal date
    Sample,Nora,Nor,n@example.net,nora@example.com,,
    Specimen,Omar,,o@example.net,omar@example.com,Nor Sample,12/31/2027
    Leaver,Lee,,l@example.net,lee@example.com,Nor Sample,01/15/2027
    Total: 3 employees`,
  Personio: `First name (legal);Last name (legal);Email;Status;Supervisor;Employment type
    Nora;Sample;nora@example.com;Active;;Internal
    Omar;Specimen;omar@example.com;Leave;Nora Sample;External
    Lee;Leaver;lee@example.com;Inactive;Nora Sample;Internal`,
  HiBob: `Display name,Email,Reports to,Is a manager,Manager's email,Lifecycle status,Site
    Nora Sample,nora@example.com,,Yes,,Employed,London
    Omar Specimen,omar@example.com,Nora Sample,No,nora@example.com,Garden leave,London
    Lee Leaver,lee@example.com,Nora Sample,No,nora@example.com,Terminated,London`,
  ADP: `Payroll Name,Associate ID,Position ID,Reports To Position ID (Employment Profile),Reports To Name,Personal Contact: Personal Email,Work Contact: Work Email (Personal Profile),Position Status
    "Sample, Nora",G3A,XYZ001,,,n@example.net,nora@example.com,A - Active
    "Specimen, Omar",G3B,XYZ002,XYZ001,"Sample, Nora J",o@example.net,omar@example.com,L - Leave
    "Leaver, Lee",G3C,XYZ003,XYZ001,"Sample, Nora J",,lee@example.com,T - Terminated
    Grand Totals,3`,
  Paycom: `Employee_Code,Legal_Firstname,Legal_Lastname,Work_Email,Supervisor_Primary_Code,Employee_Status
    A001,Nora,Sample,nora@example.com,,Active
    A002,Omar,Specimen,omar@example.com,A001,Active`,
  SuccessFactors: `STATUS,USERID,USERNAME,FIRSTNAME,LASTNAME,EMAIL,MANAGER,HR,EMPID,MATRIX_MANAGER
    Status,User ID,Username,First Name,Last Name,Business Email,Manager,Human Resource,Employee Id,Matrix Manager
    t,u1,nsample,Nora,Sample,nora@example.com,NO_MANAGER,NO_HR,11,
    t,u2,ospecimen,Omar,Specimen,omar@example.com,u1,NO_HR,12,u3
    f,u3,lleaver,Lee,Leaver,lee@example.com,u1,NO_HR,13,`,
  "Active Directory": String.raw`#TYPE Selected.Microsoft.ActiveDirectory.Management.ADUser
    "DistinguishedName","Enabled","GivenName","Surname","Name","EmailAddress","Manager"
    "CN=Sample\, Nora,OU=Staff,DC=example,DC=com","True","Nora","Sample","Sample, Nora","nora@example.com",
    "CN=Omar,OU=Staff,DC=example,DC=com","True","Omar","Specimen","Omar","omar@example.com","cn=Sample\, Nora, OU=Staff, DC=example, DC=com"
    "CN=Sample\, Nora,OU=Gone,DC=example,DC=com","False","Nora","Sample","Sample, Nora","lee@example.com",
    "CN=krbtgt,CN=Users,DC=example,DC=com","False",,,"krbtgt",,`,
  "Active Directory, with no paths of its own": `Name,mail,manager,userAccountControl
    Nora Sample,nora@example.com,,66048
    Omar Specimen,omar@example.com,"CN=Nora Sample,OU=Staff,DC=example,DC=com",512
    Lee Leaver,lee@example.com,,514`,
  "Exchange paths": `Name,PrimarySmtpAddress,Manager,RecipientTypeDetails
    Nora Sample,nora@example.com,,UserMailbox
    Omar Specimen,omar@example.com,example.com/Staff/Nora Sample,UserMailbox
    Board Room,room@example.com,,RoomMailbox`,
  "Microsoft 365": `Block credential,Display name,First name,Last name,User principal name,Manager UPN
    False,Nora Sample,Nora,Sample,nora@example.com,
    False,Omar Specimen,Omar,Specimen,omar@example.com,nora@example.com
    True,Lee Leaver,Lee,Leaver,lee@example.com,
    False,Gil Guest,,,gil_example.net#EXT#@example.com,`,
  Deel: `Worker ID,Worker full name,Work email,Direct manager,Hiring status,Worker type
    1,Nora Sample,nora@example.com,-,Active,Direct employee
    2,Omar Specimen,omar@example.com,Nora Sample <nora@example.com>,Offboarding,Contractor`,
  "Workday, with only organisations": `Worker,Supervisory Organization,Email - Work
    Nora Sample (101),Sample Co,nora@example.com
    Omar Specimen [C],Sales (Nora Sample (Inherited)),omar@example.com`,
  "Workday, with ids beside names": `Employee ID,Legal Name,Worker's Manager,Primary Work Email
    00101,Nora Sample,,nora@example.com
    00102,Omar Specimen,Nora Sample (00101),omar@example.com`,
  "BambooHR, pointing at its own ids": `Employee #,PersonID,"Last name, First name",Work Email,SupervisorID
    101,40,"Sample, Nora",nora@example.com,
    102,41,"Specimen, Omar",omar@example.com,40`,
  "Okta, with managers' Okta ids": `login,firstName,lastName,employeeNumber,managerId,manager,status
    nora@example.com,Nora,Sample,1,,,ACTIVE
    omar@example.com,Omar,Specimen,2,00u1abcd,Nora Sample,LOCKED_OUT
    lee@example.com,Lee,Leaver,3,00u1abcd,Nora Sample,DEPROVISIONED`,
  "a manager's name in two columns": `First Name,Last Name,E-Mail,Manager First Name,Manager Last Name
    Nora,Sample,nora@example.com,,
    Omar,Specimen,omar@example.com,Nora,Sample`,
  "a Name that is the family name": `Name;First name;Email;Line manager
    Sample;Nora;nora@example.com;
    Specimen;Omar;omar@example.com;Sample Nora`,
  "group names over the header": `Employee,,Manager,
    Name,Email,Name,Email
    Nora Sample,nora@example.com,,
    Omar Specimen,omar@example.com,Nora Sample,nora@example.com`,
  "TOTVS Protheus": `RA_FILIAL;RA_MAT;RA_NOME;RA_EMAIL;RA_SITFOLH;RA_DEMISSA;Matrícula do Gestor
    01;000101;Nora Sample;nora@example.com;;  /  /    ;
    01;000102;Omar Specimen;omar@example.com;F;  /  /    ;101
    01;000103;Lee Leaver;lee@example.com;D;15/01/2027;101`,
  "TOTVS RM": `CHAPA;NOME;EMAIL;CODSITUACAO;CHAPA CHEFE
    0101;Nora Sample;nora@example.com;A;
    0102;Omar Specimen;omar@example.com;F;0101
    0103;Lee Leaver;lee@example.com;D;0101`,
  Senior: `NUMCAD;NOMFUN;EMACOM;SITAFA;Cadastro do Superior
    101;Nora Sample;nora@example.com;1;
    102;Omar Specimen;omar@example.com;2;101
    103;Lee Leaver;lee@example.com;7;101`,
  Convenia: `Nome;Sobrenome;Nome da mãe;E-mail pessoal;E-mail corporativo;Gestor(a) direto(a);Situação
    Nora;Sample;Mãe;n@example.net;nora@example.com;;Ativa
    Omar;Specimen;Mãe;o@example.net;omar@example.com;NORA SAMPLE;Em férias
    Lee;Leaver;Mãe;l@example.net;lee@example.com;NORA SAMPLE;Desligado`,
  Gupy: `Nome do Colaborador;Endereço de e-mail;E-mail do líder imediato;Data de desligamento
    Nora Sample;nora@example.com;;31/12/1900
    Omar Specimen;omar@example.com;nora@example.com;00/00/0000
    Lee Leaver;lee@example.com;nora@example.com;02/01/2027`,
};

const NORA_AND_OMAR = ["Nora Sample <nora> → nobody", "Omar Specimen <omar> → nora"];

test.each(Object.entries(EXPORTS))("%s is read as it comes", (_, text) => {
  const reading = read(text);
  expect(reading.problems).toEqual([]);
  expect(chart(reading)).toEqual(NORA_AND_OMAR);
  expect(
    reading.warnings.filter(({ code }) => !["outsider", "not_a_person"].includes(code)),
  ).toEqual([]);
});

describe("a workbook", () => {
  const staff = textRows([
    ["Name", "Email", "Manager"],
    ["Nora Sample", "nora@example.com"],
    ["Omar Specimen", "omar@example.com", "Nora Sample"],
  ]);
  const notes = {
    name: "Read me",
    xml: textRows([["Questions?"], ["Write to", "hr@example.com"]]),
  };
  const today = "2027-03-01";

  test("is read from the one visible sheet that lists people", async () => {
    const sheets = [
      notes,
      { name: "Old", xml: staff, state: "hidden" },
      { name: "Staff", xml: staff },
    ];
    const reading = await readRoster(workbook(sheets), { today });
    expect(chart(reading)).toEqual(NORA_AND_OMAR);
    expect(reading.source).toEqual({ format: "xlsx", sheet: "Staff", headerRow: 1 });
  });

  test("with two such sheets needs one of them named", async () => {
    const bytes = workbook([
      { name: "2026", xml: staff },
      { name: "2027", xml: staff },
    ]);
    expect(codesAndRows((await readRoster(bytes, { today })).problems)).toEqual([
      ["several_sheets"],
    ]);
    expect(chart(await readRoster(bytes, { today, sheet: "2027" }))).toEqual(NORA_AND_OMAR);
    expect((await readRoster(bytes, { today, sheet: "x" })).problems[0]?.message).toMatch(
      /"2026" and "2027"/,
    );
  });
});

const SAMPLES = new URL("../../../shared/people/", import.meta.url);

test.skipIf(!existsSync(SAMPLES))(
  "the outside samples give their expected people (needs ../shared)",
  async () => {
    const expected: Record<string, unknown> = JSON.parse(
      readFileSync(new URL("expected.json", SAMPLES), "utf8"),
    );
    expect(Object.keys(expected)).not.toEqual([]);
    for (const [file, people] of Object.entries(expected)) {
      const { roster, problems } = await readRoster(readFileSync(new URL(file, SAMPLES)), {
        today: "2027-03-01",
      });
      const found = roster.entries
        .map(({ email, name, manager }) => ({ email, name, manager: manager ?? null }))
        .sort((a, b) => a.email.localeCompare(b.email));
      expect({ file, problems, people: found }).toEqual({ file, problems: [], people });
    }
  },
);
