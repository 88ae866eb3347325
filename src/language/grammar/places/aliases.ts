// Words that look like places in a message, and need more care than a name that stands alone.
import { aliases } from "../../../travel/places/aliases.js";
import { wordSet } from "../text/patterns.js";

/** Areas too wide to fly to, with their likeliest airports. "-" suggests none. */
export const AREAS = aliases(`
  SFO|OAK|SJC bay area, SJC|SFO silicon valley/vale do silicio,
  LAX|SAN|SNA socal/southern california, SFO|SJC|SMF norcal/northern california,
  NYC|BOS|WAS east coast, LAX|SFO|SEA west coast, CHI|DTW|MSP midwest, BOS|PVD|BDL new england,
  SEA|PDX pacific northwest, SEA|GEG washington state,
  ALB|BUF|ROC|SYR upstate/upstate new york/new york state, MIA|FLL|PBI south florida,
  HNL|OGG|KOA|LIH havai, LAX|SFO|SAN cali, MIA|MCO|TPA|FLL|JAX florida, CNF|UDI minas,
  REC|SSA|FOR|NAT|MCZ nordeste, POA|CWB|FLN sul, LON|PAR|FRA|AMS|MAD europe/europa,
  SIN|TYO|HKG|SEL asia/apac,
  - africa/south america/latin america/america do sul/middle east/caribbean/caribe/scandinavia`);

/** Cities whose names are also people's names or ordinary words. */
export const ALSO_WORDS =
  wordSet(`austin charlotte sydney florence orlando victoria madison jackson savannah eugene
    sofia adelaide darwin lincoln hamilton wellington nelson regina alexandria helena augusta
    tyler cody gary kingston salvador vitoria lima santiago marilia george kennedy reagan bush
    logan pearson hobby midway nice mobile split male buffalo liberal page hope spring christmas
    reunion providence natal fortaleza porto palmas faro praia sorriso bonito imperatriz salta
    cali deli cabo palma rio madeira colonia argel ama foz sul minas capital halim tambo
    manhattan brooklyn bali goa sal praga juba lagos tirana pune quito tangier billings flint
    shannon bristol phoenix lyons berne florenz athene danzig`);

/** Airport codes that people also write, in small letters, as words. */
export const CODE_WORDS =
  wordSet(`man mad sea den sin las san per can sat rep bus car mob fat far led lit tab cat bad
    big bit box boy buy day den eat end fit fun gas gym hat hot ice job key kid lab law lay low
    map max men met mid mom dad net new nap oak off old own pay pen pet pit pop ran red ref rep
    row run sad sam saw say sun tax tea ten tip top try war win won yes yum bob ben dan tom joe
    jim tim ana amy ali ian kim lee leo liz lin max meg mel mia pam pat ray ron sal sue ted val
    zoe eva ada ida bio ace add aka bed bet bom ver sal sul mar rua sol luz paz pai mae tio dia
    mes ano vez fim meu sou vou via lei bem bar cor sem com uns nem lua mal mil rio pro bah beg
    bog boo bud bur dam ebb gum ham inc kin lad med mow mph par pus rob sap sub var vie ala ama
    boi cai cha eis fez lhe mao pia pos tia tao`);

/** Abbreviations that are not meant as airports even in capitals, unless they stand in a route. */
export const ACRONYMS =
  wordSet(`ceo cfo cto coo cio svp evp eta etd eod eow pto ooo fyi btw imo tbd tbc usd
  eur gbp brl cad aud api aws gcp qbr okr kpi crm erp sap ibm ces rsa nda rfp poc mvp vip sko
  est pst cst mst edt pdt cdt gmt utc brt cet pnr tsa usa cpf cnh pix ted doc pdf lol omg`);
