// Writes src/travel/generated/us-towns.json: each US town's county, since per-diem rates go by county.
import { writeWhole } from "../build-steps.js";
import { OUTPUT, readGeoNames, readPackageFile } from "./sources.js";

const NOTICE = `us-towns.json is joined from:

- GeoNames, https://www.geonames.org, by way of the cities1000 package.
  CC BY 3.0, https://creativecommons.org/licenses/by/3.0/
- The US Census Bureau's county names, by way of Michael Bostock's us-atlas package (ISC).
`;
// In these states, a county code from 510 up is a city that lies in no county.
const FIRST_INDEPENDENT_CITY = 510;
const STATES_WITH_INDEPENDENT_CITIES = new Set(["MD", "MO", "VA"]);

type Areas = { geometries: { id: string; properties: { name: string } }[] };
type Atlas = { objects: { counties: Areas; states: Areas } };

const atlas = JSON.parse(readPackageFile("us-atlas/counties-10m.json")) as Atlas;
const { counties, states } = atlas.objects;
const countyNames = new Map(counties.geometries.map(({ id, properties }) => [id, properties.name]));

// Census numbers the states in order of name, and GeoNames gives only their letters.
const STATE_LETTERS = `AL AK AZ AR CA CO CT DE DC FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO
  MT NE NV NH NJ NM NY NC ND OH OK OR PA RI SC SD TN TX UT VT VA WA WV WI WY`.split(/\s+/);
const stateIds = states.geometries.map(({ id }) => id).toSorted();

function countyOf(state: string, code: string): string | null {
  const name = countyNames.get(`${stateIds[STATE_LETTERS.indexOf(state)]}${code}`);
  if (name === undefined) return null;
  const isCity =
    STATES_WITH_INDEPENDENT_CITIES.has(state) && Number(code) >= FIRST_INDEPENDENT_CITY;
  return isCity ? `${name} City` : name;
}

const towns = readGeoNames()
  .filter(({ country }) => country === "US")
  .toSorted((a, b) => b.population - a.population)
  .map((town) => [
    town.name.replace(/, D\. ?C\.$/, ""),
    town.regionCode,
    countyOf(town.regionCode, town.countyCode),
    town.population,
    ...[town.latitude, town.longitude].map((degrees) => Math.round(degrees * 100) / 100),
  ]);

writeWhole(`${OUTPUT}/us-towns.json`, JSON.stringify(towns));
writeWhole(`${OUTPUT}/us-towns-NOTICE.txt`, NOTICE);
