import { fold } from "../../../travel/text.js";

/**
 * What the words in a header mean. Systems combine the same few words in any order and with any
 * spacing, so "Email - Primary Work" and "E-mail corporativo" both come to "email work". The words are
 * English, Portuguese, German, French, Spanish, Italian, Dutch and Polish. A header
 * with any other word means nothing, which keeps "Emergency Contact Email" from passing as email.
 */
const WORDS: Record<string, string> = {
  "": `of the s or do da de para primary principal main contact contato address endereco current
    atual direct direto direta immediate imediato imediata line required optional obrigatorio
    opcional ra description desc descricao information info detail dados
    des der adresse direkter bezeichnung du d del di direccion indirizzo directo diretto adres`,
  person: `employee emp ee worker associate person personnel staff member teammate colaborador
    colaboradora funcionario funcionaria func empregado pessoa
    mitarbeiter mitarbeiterin mitarbeitende pers salarie employe collaborateur empleado trabajador
    dipendente medewerker werknemer personeels pracownik pracownika`,
  user: "user usuario account conta benutzer konto utilisateur utente gebruiker",
  email:
    "email mail smtp correioeletronico emacom courriel correo correoelectronico postaelettronica",
  work: `work business biz corporate office official corporativo comercial profissional
    institucional empresarial trabalho geschaftlich geschaftliche geschaeftlich dienstlich
    dienstliche firmen arbeit pro professionnel professionnelle travail trabajo aziendale lavoro
    werk zakelijk sluzbowy`,
  personal: "personal private pessoal particular privat personnelle prive privata prywatny",
  home: "home base default origin origem residencial heimat",
  second: "secondary alternate alternative additional secundario alternativo segundo",
  alias: "alias aliases proxyaddresses emailaddresses",
  login: "login logon signin username samaccountname uid benutzername",
  upn: "upn userprincipalname",
  path: "dn distinguishedname canonicalname path",
  name: "name nome nomfun nom nombre naam nominativo",
  full: "full completo nomecmp vollstandiger complet volledige",
  legal:
    "legal payroll civil legale juridica juridique giuridica juridische juristische prawny prawna",
  display: "display exibicao anzeige",
  cn: "cn",
  preferred: "preferred preferido chosen nick nickname knownas social apelido rufname roepnaam",
  first: "first given fore primeiro vorname vornamen prenom voornaam imie",
  last: `last family surname sn sobrenome ultimo nachname familienname famille apellido apellidos
    primerapellido cognome achternaam nazwisko`,
  prefix: "tussenvoegsel voorvoegsel",
  middle: "middle meio",
  id: `id eid guid identifier identificador number num no nr n numero code cod codigo matricula mat
    chapa registro cadastro numcad external nummer matricule matricola codice numer`,
  // "Personal" means staff in German, and private in English.
  staffid: "personalnummer personalnr",
  object: "object sys",
  position: "position file",
  manager: `manager mgr supervisor supervisora supervisedby managedby reportsto reportto reportingto
    reporting boss leader teamlead teamleader gestor gestora gerente lider lideranca chefe chefia
    superior hierarquico reportaa reportapara reportase responsavel
    vorgesetzter vorgesetzte vorgesetzten vorgesetztein fuhrungskraft fuehrungskraft berichtetan
    responsable superieur hierarchique n1 jefe responsabile leidinggevende przelozony kierownik`,
  approver: "approver travelapprover aprovador genehmiger approbateur aprobador approvatore",
  supervisory: "supervisoryorganization supervisoryorganisation supervisoryorg",
  department: `department dept departamento depto abteilung departement reparto dipartimento
    afdeling dzial`,
  team: `team division area setor secao lotacao equipe orgunit businessunit bereich
    organisationseinheit service equipo`,
  cost: `costcenter costcentre costcode centrodecusto centrocusto ccusto cc codccu nomccu
    kostenstelle kostenstellen kst centredecout centrodecoste centrodecosto centrodicosto
    kostenplaats mpk`,
  entity: `entity company subcompany employer employing subsidiary empresa entidade razaosocial coligada
    empregador firma gesellschaft unternehmen arbeitgeber rechtseinheit juristischeeinheit
    rechtstrager buchungskreis bukrs societe entite entreprise employeur raisonsociale sociedad
    entidad compania razonsocial societa azienda entita ragionesociale entiteit bedrijf werkgever
    rechtspersoon spolka podmiot pracodawca jednostkaprawna`,
  grade: `grade level band seniority nivel senioridade faixa stufe entgeltgruppe tarifgruppe niveau
    livello schaal`,
  job: "job pay salary career management cargo salarial",
  group: "group grupo memberof gruppe gruppen groupe gruppo gruppi groep groepen",
  travel: "travel policy viagem viagens",
  airport: "airport aeroporto flughafen aeroport aeropuerto luchthaven lotnisko",
  locale: "locale language lang idioma lingua sprache langue taal jezyk",
  country: "country pais usagelocation land pays paese kraj",
  date: "date data dt day dia datum fecha",
  birth: `birth birthday dob born nascimento nasc datnas geburt geburtstag naissance nacimiento
    nascita geboorte urodzenia`,
  gender: "gender genero geschlecht genre genere geslacht",
  sex: "sex sexo tipsex sexe sesso plec",
  phone: `phone telephone tel telefone fone telefon contactnumber contactno telefono telefoon
    telefonu`,
  mobile: "mobile cell cellular celular whatsapp mobil handy portable movil cellulare mobiel",
  status: "status situacao sit sitfolh sitfolha dessit statut situacion",
  state: "state estado stato etat",
  employment: `employment lifecycle hiring contract contrato vinculo beschaftigung beschaeftigung
    vertrag contrat contratto laboral dienstverband zatrudnienia`,
  active: "active enabled ativo isactive isenabled aktiv actif activo attivo actief aktywny",
  inactive: `inactive disabled suspended terminated deactivated deleted archived blockcredential
    inativo desligado demitido inaktiv ausgeschieden ausgetreten gesperrt inactif inactivo`,
  sitafa: "sitafa",
  uac: "useraccountcontrol",
  type: "type tipo recipienttypedetails",
  leaving: `termination term dismissal exit leaving separation end lastday lastworkingday demissao
    demissa desligamento rescisao saida austritt ende letzterarbeitstag sortie fin depart baja cese
    cessazione uscita uitdienst eind zwolnienia zakonczenia`,
  hire: `hire rehire start admissao admissa eintritt wiedereintritt entree embauche alta ingreso
    assunzione indienst`,
};

const MEANINGS = new Map(
  Object.entries(WORDS).flatMap(([meaning, words]) =>
    words.split(/\s+/).map((word) => [word, meaning] as const),
  ),
);
const LONGEST_WORD = Math.max(...[...MEANINGS.keys()].map((word) => word.length));
const MAX_HEADER_LENGTH = 120;
const FOR_WORK = ["email", "phone", "mobile", "country", "leaving"];

/** "[Required]", ADP's "(Personal Profile)", "Gestor(a)", "Vorgesetzte/r", "(DD/MM/YYYY)". */
const REMARKS =
  /\[[^\]]*\]|\([^)]*profile[^)]*\)|\((a|es?|s|r|in)\)|[/*:]-?(r|in)\b|\(?\b[dmyatjg]{2,4}([-/.][dmyatjg]{2,4}){2}\)?/gi;

/** The meanings of a header's words, sorted and joined by spaces; "" for an unknown header. */
export function meaningOf(header: string): string {
  if (header.length > MAX_HEADER_LENGTH || header.includes("@")) return "";
  const plain = header
    .replace(/^\[(.*)\]$/, "$1")
    .replace(REMARKS, "")
    .replaceAll("#", " id ");
  const meanings = new Set(segment(fold(plain).replaceAll("ł", "l").replaceAll(" ", "")));
  meanings.delete("");
  // "Company" is the legal entity, but "Company Email" is the one for work.
  if (FOR_WORK.some((meaning) => meanings.has(meaning)) && meanings.delete("entity"))
    meanings.add("work");
  return [...meanings].sort().join(" ");
}

/** Splits letters into known words, the longest first, since FIRSTNAME shows no gap. */
function segment(letters: string): string[] {
  const from: (string[] | undefined)[] = [];
  from[letters.length] = [];
  for (let start = letters.length - 1; start >= 0; start -= 1) {
    for (let end = Math.min(letters.length, start + LONGEST_WORD); end > start; end -= 1) {
      const rest = from[end];
      const meaning = rest && MEANINGS.get(letters.slice(start, end));
      // An "s" only ends a word. Otherwise SSN would pass for "sn", a surname.
      const isStrayS = end === 1 && letters[0] === "s";
      if (rest && meaning !== undefined && !isStrayS) from[start] ??= [meaning, ...rest];
    }
  }
  return from[0] ?? [];
}
