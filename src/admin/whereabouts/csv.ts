// The list as a file: a row for each person.
import { CSV_START, csvLine } from "../../spreadsheet/write-csv.js";
import { notesOn, whenAt } from "./notes.js";
import type { Traveller } from "./travellers.js";

const COLUMNS: Record<string, (traveller: Traveller) => string | null> = {
  Name: ({ name }) => name,
  Email: ({ email }) => email,
  Department: ({ department }) => department,
  City: ({ city }) => city,
  Country: ({ country }) => country,
  From: ({ from }) => from,
  Until: ({ until, isOpenEnded }) => (isOpenEnded ? null : until),
  Notes: (traveller) => notesOn(traveller).join(" · "),
  "All places": ({ stops }) =>
    stops.map((stop) => `${stop.city}, ${stop.country}: ${whenAt(stop, String)}`).join(" | "),
  "Flights and trains (local times)": ({ flights }) => flights.join(" | "),
  Hotel: ({ hotel }) => hotel,
  Car: ({ car }) => car,
  Trip: ({ tripId, stops }) => [...new Set([tripId, ...stops.map((it) => it.tripId)])].join(" "),
};

export function travellersCsv(travellers: Traveller[]): string {
  const cells = Object.values(COLUMNS);
  const rows = travellers.map((traveller) => csvLine(cells.map((cell) => cell(traveller) ?? "")));
  return CSV_START + csvLine(Object.keys(COLUMNS)) + rows.join("");
}
