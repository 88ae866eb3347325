// Continents and regions, for searches and policies. Each is drawn wide: a country on a border is in both.
import { placeKey, type Area } from "./resolver.js";

export type NamedRegion = { name: string; areas: Area[] };

const GULF = "AE BH IQ IR KW OM QA SA";
const MIDDLE_EAST = `${GULF} CY EG IL JO LB PS SY TR YE`;
const NORTH_AFRICA = "DZ EG EH LY MA MR SD TN";
const AFRICA = `${NORTH_AFRICA} AO BF BI BJ BW CD CF CG CI CM CV DJ ER ET GA GH GM GN GQ GW KE KM LR LS MG
  ML MU MW MZ NA NE NG RE RW SC SH SL SN SO SS ST SZ TD TG TZ UG YT ZA ZM ZW`;
const EU = "AT AX BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK";
const EUROPE = `${EU} AD AL AM AZ BA BY CH FO GB GE GG GI IM IS JE LI MC MD ME MK NO RS RU SJ SM TR UA VA XK`;
const SOUTH_EAST_ASIA = "BN ID KH LA MM MY PH SG TH TL VN";
const EAST_ASIA = "CN HK JP KP KR MN MO TW";
const SOUTH_ASIA = "AF BD BT IN LK MV NP PK";
const CENTRAL_ASIA = "AF KG KZ TJ TM UZ";
const ASIA = `${SOUTH_EAST_ASIA} ${EAST_ASIA} ${SOUTH_ASIA} ${CENTRAL_ASIA}`;
const OCEANIA =
  "AS AU CC CK CX FJ FM GU KI MH MP NC NF NR NU NZ PF PG PN PW SB TK TO TV UM VU WF WS";
const CARIBBEAN =
  "AG AI AW BB BL BM BQ BS CU CW DM DO GD GP HT JM KN KY LC MF MQ MS PR SX TC TT VC VG VI";
const CENTRAL_AMERICA = "BZ CR GT HN NI PA SV";
const SOUTH_AMERICA = "AR BO BR CL CO EC FK GF GY PE PY SR UY VE";
const NORTH_AMERICA = `CA GL MX PM US ${CENTRAL_AMERICA} ${CARIBBEAN}`;
const NEW_ENGLAND = "US-CT US-MA US-ME US-NH US-RI US-VT";

/** The first of the names is the one that is shown. */
const REGIONS: Record<string, string> = {
  "Europe/Europa": EUROPE,
  "European Union/EU/União Europeia": EU,
  "Scandinavia/Nordics/Nordic countries/Escandinávia": "AX DK FI FO IS NO SE SJ",
  "Baltics/Baltic states": "EE LT LV",
  "Balkans/Bálcãs": "AL BA BG GR HR ME MK RO RS SI XK",
  Benelux: "BE LU NL",
  DACH: "AT CH DE LI",
  "Iberia/Iberian Peninsula": "AD ES GI PT",
  "British Isles": "GB GG IE IM JE",
  "Middle East/Mideast/Mid East/Near East/Oriente Médio": MIDDLE_EAST,
  "Gulf/Gulf states/Persian Gulf/Arabian Gulf/GCC": GULF,
  MENA: `${MIDDLE_EAST} ${NORTH_AFRICA}`,
  EMEA: `${EUROPE} ${MIDDLE_EAST} ${AFRICA}`,
  Africa: AFRICA,
  "North Africa/Northern Africa/Maghreb": NORTH_AFRICA,
  Asia: `${ASIA} ${MIDDLE_EAST} AM AZ GE RU`,
  "Southeast Asia/South East Asia/SE Asia/Sudeste Asiático": SOUTH_EAST_ASIA,
  "East Asia": EAST_ASIA,
  "Far East": `${EAST_ASIA} ${SOUTH_EAST_ASIA}`,
  "South Asia": SOUTH_ASIA,
  "Central Asia": CENTRAL_ASIA,
  "Asia-Pacific/APAC": `${ASIA} ${OCEANIA}`,
  "Oceania/Australasia": OCEANIA,
  Americas: `${NORTH_AMERICA} ${SOUTH_AMERICA}`,
  "North America/América do Norte": NORTH_AMERICA,
  "Central America/América Central": `${CENTRAL_AMERICA} MX`,
  "South America/América do Sul": SOUTH_AMERICA,
  "Latin America/LatAm/América Latina": `MX ${CENTRAL_AMERICA} ${CARIBBEAN} ${SOUTH_AMERICA}`,
  "Caribbean/Caribe/West Indies": CARIBBEAN,
  "New England": NEW_ENGLAND,
  "US East Coast/East Coast": `${NEW_ENGLAND} US-DC US-DE US-FL US-GA US-MD US-NC US-NJ US-NY US-PA US-SC US-VA`,
  "US West Coast/West Coast": "US-CA US-OR US-WA",
  "US Midwest/Midwest": "US-IA US-IL US-IN US-KS US-MI US-MN US-MO US-ND US-NE US-OH US-SD US-WI",
  // Everyday names of a country or a part of one. Several are also some small town's, where nobody is.
  Congo: "CD CG",
  "DRC/DR Congo/Democratic Republic of the Congo": "CD",
  Bosnia: "BA",
  "Catalonia/Mallorca/Majorca": "ES",
  Bavaria: "DE",
  Crete: "GR",
  "East Timor": "TL",
  Emirates: "AE",
  "Ivory Coast": "CI",
  Macedonia: "GR MK",
  "Palestine/West Bank": "IL PS",
  "Saudi/KSA": "SA",
  "Sicily/Sardinia": "IT",
  Swaziland: "SZ",
  Trinidad: "TT",
  "Bay Area/Silicon Valley": "US-CA",
};

/** By the `placeKey` of each of its names. */
export const NAMED_REGIONS: ReadonlyMap<string, NamedRegion> = new Map(
  Object.entries(REGIONS).flatMap(([written, codes]) => {
    const names = written.split("/");
    const areas = [...new Set(codes.split(/\s+/))].map((code) => {
      const [country = "", region] = code.split("-");
      return { country, region };
    });
    return names.map((name) => [placeKey(name), { name: names[0] ?? name, areas }] as const);
  }),
);
