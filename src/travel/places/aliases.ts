// Every name that a city, an airport or a country goes by. The reader and resolver.ts index them.
import { AIRPORT_SHORT_NAMES } from "./names.js";
import { cityName, countryName, type Place } from "./places.js";
import { groupBy } from "../memoize.js";

type Aliases = [name: string, codes: string[]][];

/** Each entry is "CODES name/name". */
export function aliases(text: string): Aliases {
  return text.split(",").flatMap((entry) => {
    const [codes = "", ...words] = entry.trim().split(/\s+/);
    const names = words.join(" ").split("/");
    return names.map((name): [string, string[]] => [name, codes.split("|")]);
  });
}

/** These override the airport data. A name with several codes is ambiguous, and is asked about. */
export const CITY_ALIASES: Aliases = aliases(`
  NYC new york city/nyc/big apple/manhattan/brooklyn/nova iorque/nueva york,
  CHI chi town/chitown/windy city, WAS washington dc, LAS vegas, PHL philly/phila,
  SFO san fran/sanfran/frisco, MSY nola, SLC salt lake, MSP twin cities/st paul, IND indy,
  CVG cincy, DFW fort worth, RDU durham/research triangle, BOS beantown, SUN sun valley,
  SNA orange county/irvine/anaheim, PBI palm beach, OGG maui, KOA kona, HNL oahu,
  JAC jackson hole, XNA bentonville/northwest arkansas, HPN westchester,
  SJD cabo/los cabos/cabo san lucas, ATL hotlanta, MEX+ cdmx/ciudad de mexico/mexico df,
  YQB quebec, DEL new delhi/nova deli/deli, BOM bombay, BLR bangalore, IXE mangalore,
  CCJ calicut, BDQ baroda, MAA madras, CCU calcutta, COK cochin/kochi, TRV trivandrum,
  SGN saigon/ho chi minh/hcmc, DPS bali, BJS peking, HKG hongkong, SIN cingapura,
  JNB+ joburg/jozi, KBP kiev, FRA frankfurt am main/frankfurt main, ROM roma, HAJ hanover,
  AMS amsterdao, OPO oporto, PMI palma/mallorca/majorca, LPA gran canaria/las palmas, RAK marrakech,
  BCN barcelona, VLC valencia, ALB albany, BTV burlington, SJU san juan, SCL santiago,
  SYD sydney, CMH columbus, MEL melbourne, LON london/ldn, NCL newcastle upon tyne, FNC madeira,
  SAO sampa, RIO rio, CNF beaga/belzonte, FLN floripa, IGU foz, FEN noronha, VIX vitoria,
  NVT balneario camboriu, SJP rio preto, RAO ribeirao, JJD jeri, CWB ctba, SSA salvador,
  SJC|SJO san jose, ONT|YTO ontario, LED|PIE st petersburg, SJK|SJP sao jose`);

/** Also states or ordinary words, so they count only where a sentence expects a place. */
export const SHORT_ALIASES: Aliases = aliases(`
  NYC ny, LAX la, SFO sf, WAS dc, SAN sd, KUL+ kl, MCI kc, HKG hk, SAO sp, RIO rj, CNF bh, BSB df,
  SJC|SJO sj, SIN sg`);

export const AIRPORT_ALIASES: Aliases = aliases(`
  ORD o hare, LGA la guardia, DCA reagan national/national airport,
  IAH george bush/bush intercontinental, BOS logan, ATL hartsfield/hartsfield jackson,
  SEA seatac/sea tac, PHX sky harbor, SNA john wayne, AMS schiphol, MAD barajas, BCN el prat,
  SIN changi, YUL trudeau, CDG de gaulle/roissy, GRU cumbica, GIG tom jobim, CNF confins,
  POA salgado filho, CWB afonso pena, REC guararapes, LCY london city, YTZ toronto island,
  DFW dallas fort worth, BHD belfast city, BFS belfast international`);

/** Cities in their own language, and in German, French, Spanish, Italian and Dutch. */
const TRANSLATED_CITIES = aliases(`
  ANR antwerpen/anvers/amberes/anversa, ATH athina/athen/athenes/atene/athene,
  BCN barcelone/barcellona, BEG beograd/belgrad, BER berlino/berlijn,
  BJS pekin/pechino, BLQ bologne/bolonia, BOD burdeos, BRE breme/brema, BRN berne/berna,
  BRU+ bruxelles/brussel/brüssel/bruselas, BSL basle/basilea/mulhouse, CAI kairo/le caire/el cairo,
  CGN köln/keulen, CPH københavn/kopenhagen/copenaghen/köpenhamn,
  CPT kapstadt/kaapstad/le cap/ciudad del cabo, DRS dresde/dresda, DUB dublino,
  EDI edimbourg, FLR firenze/florenz, FRA francfort/francoforte, GDN danzig,
  GOA genua/genova, GOT göteborg, GVA genève/genf/ginebra/ginevra, HAJ hanovre,
  HAM hambourg/amburgo, HEL helsingfors, IST+ estambul, KRK krakau/cracow/cracovie,
  LCG la coruña, LEJ lipsia, LGG luik/lüttich, LIS lissabon/lisbonne/lisbona, LON londen/londra,
  LUX luxemburg/lussemburgo, LYS lyons/lione, MEX+ mexiko stadt, MIL milano/mailand/milaan,
  MOW moskva/moskau/moskou/moscú, MRS marseilles/marsella/marsiglia,
  MUC münchen/monaco di baviera, NAP napoli/neapel/napels, NCE nizza/niza,
  NUE nürnberg/norimberga/neurenberg, OTP bucurești/bukarest/bucarest/boekarest,
  PAR parigi/parijs, PRG praha/prag/praag,
  SIN singapur/singapour, SKG saloniki/salonica, STO stoccolma, STR stoccarda,
  SVQ sevilla/siviglia, SXB straßburg/strasburgo, SZZ stettin, TRN torino/turijn,
  TYO tokio, VCE venezia/venedig/venise/venecia, VIE wien/vienne/wenen,
  WAW warszawa/warschau/varsovie/varsavia, WRO breslau, ZAG zagabria, ZAZ saragossa, ZRH zurigo`);

/** Other names of countries, by ISO code. */
const COUNTRY_ALIASES = aliases(`
  GB uk/britain/great britain/großbritannien/grande bretagne/gran bretagna,
  US usa/america/the states/the us/eua/united states of america, AE uae, NZ nz,
  NL holland/holanda/the netherlands, KR korea/coreia/republic of korea/korea south,
  CZ czech republic, TR turkey, HK hong kong, MO macau/macao, MM myanmar/burma`);

/** These say which country a city is in, but a rule about one of them is not about all of it. */
export const COUNTRY_PARTS: Aliases = aliases(`
  GB england/scotland/wales/northern ireland/inglaterra/escocia`);

/** The languages, beside English and Portuguese, in which companies' files are read. */
export const FILE_LANGUAGES: readonly string[] = ["de", "fr", "es", "it", "nl", "pl", "sv", "da"];

/** Words that say nothing about which airport is meant. */
export const AIRPORT_WORDS: RegExp =
  /\b(?:international|intl|airport|regional|municipal|aeroporto|internacional)\b/gi;

const TYPED_WITHOUT_ACCENT: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", ø: "oe" };

const translations = groupBy(TRANSLATED_CITIES, ([, [code = ""]]) => code);
let countryTranslators: Intl.DisplayNames[] | undefined;

/** "München" is also typed "Muenchen". */
function withSpellings(names: string[]): string[] {
  const typed = names.map((name) =>
    name.toLowerCase().replace(/[äöüø]/g, (letter) => TYPED_WITHOUT_ACCENT[letter] ?? letter),
  );
  return [...new Set([...names.map((name) => name.toLowerCase()), ...typed])];
}

/** For a city with several airports, pass its metro and not one airport. */
export function namesOfCity({ code, city }: Place): string[] {
  const translated = (translations.get(code) ?? []).map(([name]) => name);
  return withSpellings([city, cityName(code, "pt-BR"), ...translated]);
}

/** `short` is like "Heathrow", and `official` like "Newark Liberty". */
export function namesOfAirport({ code, name, size }: Place): { short?: string; official?: string } {
  const short = AIRPORT_SHORT_NAMES.get(code);
  const official = name.replace(AIRPORT_WORDS, "").trim();
  return {
    short: /^(?:North|South|Capital|City|International)$/.test(short ?? "") ? undefined : short,
    official: size === "large" && /\p{L}[^\p{L}'’]+\p{L}/u.test(official) ? official : undefined,
  };
}

/** A `translated` name counts only if the word names no other place. */
export function namesOfCountry(code: string): { usual: string[]; translated: string[] } {
  countryTranslators ??= FILE_LANGUAGES.map((it) => new Intl.DisplayNames(it, { type: "region" }));
  const others = COUNTRY_ALIASES.flatMap(([name, codes]) => (codes.includes(code) ? [name] : []));
  return {
    usual: [countryName(code, "en"), countryName(code, "pt-BR"), ...others],
    translated: withSpellings(countryTranslators.flatMap((names) => names.of(code) ?? [])),
  };
}
