// One small company, as HR systems export it in the languages of Europe.
import { expect, test } from "vitest";
import { chart, read } from "./reading.js";

type Words = [
  header: string,
  active: string,
  left: string,
  female: string,
  country: string,
  city: string,
];

test.each<Words>([
  [
    "Personalnummer;Vorname;Name;E-Mail-Adresse;Vorgesetzte/r;Abteilung;Kostenstelle;Status;Austrittsdatum;Geburtsdatum;Geschlecht;Land;Heimatflughafen",
    "Aktiv",
    "Inaktiv",
    "w",
    "Deutschland",
    "München",
  ],
  [
    "Matricule;Prénom;Nom;Courriel professionnel;Responsable hiérarchique;Service;Centre de coût;Statut;Date de sortie;Date de naissance;Sexe;Pays;Aéroport",
    "En congé",
    "Non actif",
    "Femme",
    "Allemagne",
    "Munich",
  ],
  [
    "Número de empleado;Nombre;Apellidos;Correo electrónico;Jefe directo;Departamento;Centro de coste;Estado;Fecha de baja;Fecha de nacimiento;Sexo;País;Aeropuerto",
    "Baja médica",
    "Baja",
    "Mujer",
    "Alemania",
    "Múnich",
  ],
  [
    "Matricola;Nome;Cognome;E-mail aziendale;Responsabile;Reparto;Centro di costo;Stato;Data di cessazione;Data di nascita;Sesso;Paese;Aeroporto",
    "Attivo",
    "Cessato",
    "F",
    "Germania",
    "Monaco di Baviera",
  ],
  [
    "Personeelsnummer;Voornaam;Achternaam;E-mailadres;Leidinggevende;Afdeling;Kostenplaats;Status;Datum uit dienst;Geboortedatum;Geslacht;Land;Luchthaven",
    "In dienst",
    "Uit dienst",
    "V",
    "Duitsland",
    "Muenchen",
  ],
  [
    "Numer pracownika;Imię;Nazwisko;Adres e-mail;Przełożony;Dział;MPK;Status;Data zwolnienia;Data urodzenia;Płeć;Kraj;Lotnisko",
    "Aktywny",
    "Nieaktywny",
    "K",
    "Niemcy",
    "MUC",
  ],
])("%s", (header, active, left, female, country, city) => {
  const reading = read(`${header};Kantine
    17;Ann;Ash;ann@example.com;;Sales;4711;${active};;03.04.1990;${female};${country};${city};1
    2;Bob;Birch;bob@example.com;17;Sales;4711;${active};;;;;;2
    3;Cy;Cedar;cy@example.com;17;Sales;4711;${left};;;;;;1
    4;Di;Dogwood;di@example.com;17;Sales;4711;;01.02.2027;;;;;2`);

  expect([reading.problems, reading.warnings, reading.unusedColumns]).toEqual([
    [],
    [],
    ["Kantine"],
  ]);
  expect(chart(reading)).toEqual(["Ann Ash <ann> → nobody", "Bob Birch <bob> → ann"]);
  expect(reading.roster.entries[0]).toMatchObject({
    employeeId: "17",
    department: "Sales",
    costCentre: "4711",
    birthDate: "1990-04-03",
    gender: "female",
    country: "DE",
    homeAirport: "MUC",
  });
});

test.each([
  ["email;Voornaam;Tussenvoegsel;Achternaam", "Ann;van der;Berg", "van der Berg"],
  ["email;Nombre;Primer apellido;Segundo apellido", "Ana;García;López", "García López"],
])("a family name in two columns is whole: %s", (header, cells, familyName) => {
  expect(read(`${header}\na@example.com;${cells}`).roster.entries).toMatchObject([{ familyName }]);
});

test.each(
  `Legal Entity, legal_entity, Company, companyName, Company Code, Employer, Subsidiary,
  Employing entity, Empresa, Razão Social, CODCOLIGADA, Gesellschaft, Firma, Buchungskreis, Société,
  Entité juridique, Razón social, Sociedad, Società, Ragione sociale, Juridische entiteit, Werkgever,
  Spółka, Podmiot prawny`.split(/,\s+/),
)("%s is the legal entity", (header) => {
  const { roster, unusedColumns } = read(`email;${header}\na@example.com;Example, S.A.`);
  expect([roster.entries[0]?.legalEntity, unusedColumns]).toEqual(["Example, S.A.", []]);
});

test("a legal entity wins over a company, and a company's email is the one for work", () => {
  const { entries } = read(`Email;Company Email;Company;Legal Entity;Legal Name
    ann@home.example;ann@example.com;Example Group;Example GmbH;Ann Ash`).roster;
  expect(entries).toMatchObject([
    { email: "ann@example.com", legalEntity: "Example GmbH", name: "Ann Ash" },
  ]);
});

test("beside H for hombre, M is mujer", () => {
  const { entries } = read("email;Sexo\na@example.com;M\nb@example.com;H").roster;
  expect(entries.map(({ gender }) => gender)).toEqual(["female", "male"]);
});

test("in Brazil, Estado is a state and no status", () => {
  const { problems, unusedColumns } = read("email;Estado\na@example.com;SP\nb@example.com;Bahia");
  expect([problems, unusedColumns]).toEqual([[], ["Estado"]]);
});
