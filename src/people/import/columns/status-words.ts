// What HR systems and directories write for someone who works here, and for someone who has left.
import { fold } from "../../../travel/text.js";

/** An outsider is a guest, a bot or a meeting room. */
export type Status = "employed" | "left" | "outsider";

/** "unsaid" is for a known word that does not say whether they have left, such as "Full-time". */
export type StatusReading = Status | "unsaid" | "unknown";

export const YES: RegExp =
  /^(true|t|yes|y|1|1 0|sim|s|verdadeiro|x|ja|j|wahr|oui|vrai|si|verdadero|vero|waar|tak|prawda)$/;
export const NO: RegExp =
  /^(false|f|no|n|0|0 0|nao|falso|nein|falsch|non|faux|nee|onwaar|nie|fałsz)$/;

/** Matches any of the phrases, which are separated by commas, as whole words. */
function anyOf(phrases: string): RegExp {
  return new RegExp(`(?:^| )(?:${phrases.trim().split(/,\s+/).join("|")})(?: |$)`);
}

const ACTIVE = `active, ativ[oa], employed, aktiv, beschaftigt, actif, activ[oa], attiv[oa], actief,
  aktywn[ya], zatrudnion[ya], in dienst, in forza, en poste`;

/** The first that fits decides, so "Inactive - on leave" is still employed. */
const STATUS_WORDS: [StatusReading, RegExp][] = [
  [
    "outsider",
    anyOf("bot, guest, convidado, gast, service account, (room|shared|equipment) ?mailbox"),
  ],
  [
    "left",
    anyOf(`terminated, demitid[oa], desligad[oa], deceased, falecid[oa], ausgeschieden, ausgetreten,
      verstorben, licenciee?, despedid[oa], cessat[oa], uit dienst`),
  ],
  [
    "employed",
    anyOf(`leave, loa, furlough(ed)?, afastad[oa], afastamento, licenca, ferias, atestado, auxilio,
      elternzeit, mutterschutz, beurlaubt, urlaub, ruhend, sabbatical, krank, kurzarbeit, conge,
      arret maladie, excedencia, vacaciones, baja (medica|maternal|temporal|por (maternidad|paternidad|enfermedad)),
      aspettativa, congedo, maternita, \\w*verlof, ziek, urlop\\w*`),
  ],
  // They work until their leaving date, so that decides.
  [
    "unsaid",
    anyOf(`notice, aviso previo, offboarding, leaving, pending termination, gekundigt, preavis,
      preaviso, preavviso, wypowiedzeni[eu]`),
  ],
  [
    "left",
    anyOf(`(not|no longer|non|nao|nicht( mehr)?|no|niet|nie) (${ACTIVE.split(/,\s+/).join("|")})`),
  ],
  [
    "left",
    anyOf(`inactive, inativ[oa], suspended, suspens[oa], deactivated, desativad[oa], disabled,
      deprovisioned, archived, deleted, dismissed, resigned, retired, separated, former, left, leaver,
      ex, exited, offboarded, alumni, ended, termed, cancell?ed, rescindid[oa], aposentad[oa],
      transferid[oa], demissao, inaktiv, deaktiviert, gesperrt, ehemalige?r?, ^austritt$, entlassen,
      ruhestand, inactif, ^sortie?$, partie?, desactivee?, retraitee?, inactiv[oa], ^baja$,
      baja (definitiva|voluntaria), cesad[oa],
      desactivad[oa], jubilad[oa], inattiv[oa], disattivat[oa], dimess[oa], licenziat[oa], inactief,
      nieaktywn[ya], zwolnion[ya], ^[tidr]$`),
  ],
  [
    "employed",
    anyOf(`${ACTIVE}, enabled, current, working, trabalhando, normal, aktiviert, presente?, alta,
      in servizio, ^[alfp]$`),
  ],
  [
    "unsaid",
    anyOf(`member, membro, owner, admin, user, employee, regular, permanent, (full|part) ?time,
      contract(or)?, intern, temporary, probation(ary)?, hired, accepted, onboarding, pending, invited,
      staged, provisioned, recovery, locked, password, clt, pj, estagiari[oa], experiencia, admissao,
      admitid[oa], (voll|teil|probe)zeit, (un)?befristet, (fest)?angestellte?r?, werkstudent(in)?,
      praktikant(in)?, azubi, cdi, cdd, cadre, etam, stagiaire, alternante?, indefinido, becari[oa]`),
  ],
];

export function statusOfWords(cell: string): StatusReading {
  const words = fold(cell);
  return STATUS_WORDS.find(([, pattern]) => pattern.test(words))?.[0] ?? "unknown";
}

/** Not a bare letter or two, which could be a code for anything. */
export function isStatusWord(cell: string): boolean {
  return cell.length > 2 && statusOfWords(cell) !== "unknown";
}
