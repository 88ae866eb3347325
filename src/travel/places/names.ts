// What people call places, where the airport data does not say.

/** Reads "KEY some value, KEY other value". */
function nameTable(text: string): ReadonlyMap<string, string> {
  return new Map(
    text.split(",").map((entry) => {
      const [key = "", ...value] = entry.trim().split(/\s+/);
      return [key, value.join(" ")];
    }),
  );
}

/**
 * Cities with several airports that a business traveller would use, the main one first.
 * A "+" marks a city whose IATA code also names one of its airports.
 */
export const METRO_AIRPORTS = nameTable(`
  BFS+ BFS BHD, BJS PEK PKX, BKK+ BKK DMK, BRU+ BRU CRL, BUE EZE AEP, CHI ORD MDW, CTU+ CTU TFU,
  DFW+ DFW DAL, DXB+ DXB DWC, HOU+ IAH HOU, IST+ IST SAW, JKT CGK HLP, JNB+ JNB HLA, KUL+ KUL SZB,
  LON LHR LGW LCY STN LTN, MDE+ MDE EOH, MEX+ MEX NLU, MIL MXP LIN BGY, MOW SVO DME VKO,
  NYC JFK EWR LGA, OSA KIX ITM UKB, PAR CDG ORY, REK KEF RKV, RIO GIG SDU, ROM FCO CIA,
  SAO GRU CGH VCP, SEL ICN GMP, SHA+ PVG SHA, STO ARN BMA, TCI TFS TFN, THR+ IKA THR,
  TPE+ TPE TSA, TYO HND NRT, WAS DCA IAD BWI, YTO YYZ YTZ`);

/** The word that tells an airport from the others in its city. */
export const AIRPORT_SHORT_NAMES = nameTable(`
  AEP Aeroparque, ARN Arlanda, BFS International, BHD City, BKK Suvarnabhumi, BMA Bromma,
  BGY Bergamo, CDG Charles de Gaulle, CGH Congonhas, CGK Soekarno-Hatta, CIA Ciampino,
  CTU Shuangliu, DAL Love Field, DCA Reagan, DFW Fort Worth, DME Domodedovo, DMK Don Mueang,
  DWC Al Maktoum, EOH Olaya Herrera, EZE Ezeiza, FCO Fiumicino, GIG Galeão, GMP Gimpo,
  GRU Guarulhos, HLA Lanseria, HLP Halim, HND Haneda, HOU Hobby, IAD Dulles, IAH Bush,
  ICN Incheon, IKA Imam Khomeini, ITM Itami, JFK Kennedy, JNB Tambo, KEF Keflavík, KIX Kansai,
  LCY City, LGA LaGuardia, LGW Gatwick, LHR Heathrow, LIN Linate, LTN Luton, MDE Rionegro,
  MDW Midway, MEX Benito Juárez, MXP Malpensa, NLU Felipe Ángeles, NRT Narita, ORD O'Hare,
  ORY Orly, PEK Capital, PKX Daxing, PVG Pudong, SAW Sabiha Gökçen, SDU Santos Dumont,
  SEN Southend, SHA Hongqiao, STN Stansted, SVO Sheremetyevo, SZB Subang, TFN North, TFS South,
  TFU Tianfu, THR Mehrabad, TPE Taoyuan, TSA Songshan, VCP Viracopos, VKO Vnukovo,
  YTZ Billy Bishop, YYZ Pearson`);

/** By the code of the city's main airport. */
export const PORTUGUESE_CITY_NAMES = nameTable(`
  ADD Adis Abeba, ALG Argel, AMM Amã, AMS Amsterdã, ANR Antuérpia, ARN Estocolmo, ASU Assunção,
  ATH Atenas, BEG Belgrado, BER Berlim, BEY Beirute, BGW Bagdá, BLQ Bolonha, BOD Bordéus,
  BRU Bruxelas, BSL Basileia, BUD Budapeste, CGK Jacarta, CGN Colônia, CPH Copenhague,
  CPT Cidade do Cabo, DAM Damasco, DEL Nova Délhi, DSS Dacar, EDI Edimburgo, FCO Roma,
  FLR Florença, GOA Gênova, GOT Gotemburgo, GUA Cidade da Guatemala, GVA Genebra, HAM Hamburgo,
  HAN Hanói, HEL Helsinque, ICN Seul, IKA Teerã, IST Istambul, JFK Nova York, JNB Joanesburgo,
  KRK Cracóvia, LED São Petersburgo, LHR Londres, LIS Lisboa, LUX Luxemburgo, MAD Madri,
  MEX Cidade do México, MRS Marselha, MSY Nova Orleans, MUC Munique, MVD Montevidéu, MXP Milão,
  NAP Nápoles, OTP Bucareste, PEK Pequim, PHL Filadélfia, PRG Praga, PTY Cidade do Panamá,
  PVG Xangai, RUH Riade, SFO São Francisco, SIN Singapura, SVO Moscou, SVQ Sevilha,
  SXB Estrasburgo, HND Tóquio, TRN Turim, VCE Veneza, VIE Viena, WAW Varsóvia, ZRH Zurique`);

/** States and provinces, in the countries where people add them to a city's name. */
export const REGION_NAMES: Readonly<Record<string, ReadonlyMap<string, string>>> = {
  US: nameTable(`AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado,
    CT Connecticut, DE Delaware, DC District of Columbia, FL Florida, GA Georgia, HI Hawaii,
    ID Idaho, IL Illinois, IN Indiana, IA Iowa, KS Kansas, KY Kentucky, LA Louisiana, ME Maine,
    MD Maryland, MA Massachusetts, MI Michigan, MN Minnesota, MS Mississippi, MO Missouri,
    MT Montana, NE Nebraska, NV Nevada, NH New Hampshire, NJ New Jersey, NM New Mexico,
    NY New York, NC North Carolina, ND North Dakota, OH Ohio, OK Oklahoma, OR Oregon,
    PA Pennsylvania, RI Rhode Island, SC South Carolina, SD South Dakota, TN Tennessee, TX Texas,
    UT Utah, VT Vermont, VA Virginia, WA Washington, WV West Virginia, WI Wisconsin, WY Wyoming`),
  CA: nameTable(`AB Alberta, BC British Columbia, MB Manitoba, NB New Brunswick, NL Newfoundland,
    NS Nova Scotia, NT Northwest Territories, NU Nunavut, ON Ontario, PE Prince Edward Island,
    QC Quebec, SK Saskatchewan, YT Yukon`),
  BR: nameTable(`AC Acre, AL Alagoas, AP Amapá, AM Amazonas, BA Bahia, CE Ceará,
    DF Distrito Federal, ES Espírito Santo, GO Goiás, MA Maranhão, MT Mato Grosso,
    MS Mato Grosso do Sul, MG Minas Gerais, PA Pará, PB Paraíba, PR Paraná, PE Pernambuco,
    PI Piauí, RJ Rio de Janeiro, RN Rio Grande do Norte, RS Rio Grande do Sul, RO Rondônia,
    RR Roraima, SC Santa Catarina, SP São Paulo, SE Sergipe, TO Tocantins`),
  AU: nameTable(`ACT Australian Capital Territory, NSW New South Wales, NT Northern Territory,
    QLD Queensland, SA South Australia, TAS Tasmania, VIC Victoria, WA Western Australia`),
};
