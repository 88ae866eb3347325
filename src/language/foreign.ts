// Tells when a message is in a language that Wayleave does not read, by its script or its commonest words.
// A statistical detector (eld 2.1) took 60 of 2,128 English and Portuguese requests for foreign, and 80 MB.
import { nameAt } from "./grammar/places/gazetteer.js";
import type { Message } from "./grammar/text/message.js";
import { wordSet } from "./grammar/text/patterns.js";
import { fold } from "./grammar/text/tokens.js";
import { isEverydayWord } from "./grammar/text/vocabulary.js";

/** By ISO 639-1 code, without accents. No word here is also English or Portuguese. */
const SIGNS = Object.entries({
  es: `el del al un una y en con sin mi mis yo hola gracias necesito necesitamos quiero quisiera puedes
    puede podrias tengo hay vuelo vuelos viaje pasaje pasajes billete boleto vuelta volver vuelvo
    regreso salida salir saliendo hasta hacia manana hoy noche noches lunes martes miercoles jueves
    viernes enero febrero marzo mayo junio julio septiembre octubre noviembre diciembre habitacion
    ayuda donde cuando cual buenos buenas quien muy tambien pero asiento pasillo equipaje reservame`,
  fr: `je jai un une le les du des au aux et en pour avec sans mon ma mes il est suis faut voudrais veux
    besoin peux pouvez vous sil plait bonjour salut merci vol vols billet aller retour partir reserver
    annuler voyage demain aujourdhui matin soir nuit nuits deux trois lundi mardi mercredi jeudi vendredi
    samedi dimanche janvier fevrier mars avril juin juillet aout septembre octobre novembre decembre
    prochain prochaine chambre vers depuis escale aide`,
  de: `ich wir ein eine einen einem der den dem und von nach fur mit ohne bis zum zur im nicht mein meine
    bitte danke hallo brauche mochte muss kannst konnen buchen buche flug fluge fliegen hinflug ruckflug
    zuruck reise stornieren morgen heute fruh abend nacht nachte zwei drei montag dienstag mittwoch
    donnerstag freitag samstag sonntag januar februar marz juni juli oktober dezember nachsten nachste
    woche zimmer hilfe`,
  it: `il lo gli un una di del della al alla con senza mio mia ho sono devo bisogno vorrei voglio puoi
    ciao grazie buongiorno favore volo voli biglietto andata ritorno andare partire prenotare prenota
    annulla viaggio albergo domani oggi mattina sera notte notti tre lunedi martedi mercoledi giovedi
    venerdi sabato domenica gennaio febbraio marzo aprile maggio giugno luglio settembre ottobre dicembre
    prossimo prossima settimana aiuto`,
  nl: `ik wil een het naar voor met zonder op mijn graag nodig heb moet boeken vlucht vluchten vliegen
    terug reis annuleren morgen vandaag nachten twee maandag dinsdag woensdag donderdag vrijdag zaterdag
    zondag januari februari maart mei juni juli augustus oktober volgende bedankt alsjeblieft`,
  pl: `potrzebuje chce chcialbym chcialabym prosze poprosze lotu bilet jutro dzisiaj powrot z w dla sie
    poniedzialek wtorek srode czwartek piatek zarezerwuj`,
  sv: `jag behover vill ett och fran pa tack flyg flyga resa boka imorgon tillbaka hotell mandag tisdag
    onsdag torsdag fredag`,
  tr: `istiyorum lazim lutfen merhaba bir icin ucak ucus bileti bilet yarin bugun donus gidis otel
    pazartesi carsamba persembe cuma`,
}).map(([language, words]) => [language, wordSet(words)] as const);

/** Everyday words of ours that those languages have too. */
const SHARED =
  wordSet(`para por favor que hotel reserva reservar cancela viajar ida dia dias esta este
  desde entre semana tarde tres dos como cancel partir per mas todo nos las ver opcion das was will`);
const OTHER_SCRIPT = /(?!\p{Script=Latin})\p{L}/gu;
const SCRIPTS: [language: string, letters: RegExp][] = [
  ["ja", /[\p{Script=Hiragana}\p{Script=Katakana}]/u],
  ["ko", /\p{Script=Hangul}/u],
  ["zh", /\p{Script=Han}/u],
];
/** Fewer may be only the name of a place. */
const FEWEST_OTHER_LETTERS = 4;

/** An ISO 639-1 code, or "und" for a script that many languages share. Place names are no evidence. */
export function foreignLanguageOf(message: Message): string | undefined {
  const all = message.tokens.map(({ raw }) => fold(raw));
  const otherLetters = message.tokens.flatMap(({ raw }) => raw.match(OTHER_SCRIPT) ?? []).join("");
  const isSign = (word: string): boolean => SIGNS.some(([, signs]) => signs.has(word));
  if (otherLetters.length < FEWEST_OTHER_LETTERS && !all.some(isSign)) return undefined;

  const words = new Set<string>();
  for (let index = 0; index < all.length; index++) {
    const name = nameAt(message, index);
    if (name && (name.to > index + 1 || name.value.isFamous)) index = name.to - 1;
    else if (!message.isInCapitals(index) || !message.hasLowerCase) words.add(all[index] ?? "");
  }
  const ours = [...words].filter(
    (word) =>
      isEverydayWord(word) &&
      (word.length > 2 || word === "to") &&
      !SHARED.has(word) &&
      !isSign(word),
  ).length;
  if (otherLetters.length >= FEWEST_OTHER_LETTERS * (2 * ours + 1))
    return SCRIPTS.find(([, letters]) => letters.test(otherLetters))?.[0] ?? "und";

  const [best] = SIGNS.map(([language, signs]) => ({
    language,
    found: [...words].filter((word) => signs.has(word)),
  })).toSorted((a, b) => b.found.length - a.found.length);
  if (
    !best ||
    (message.language === "en" && best.found.length < 3) ||
    !best.found.some((word) => word.length > 2)
  )
    return undefined;
  // "Gracias" alone is a borrowed word, where "ayuda" is a cry for help.
  const isAlone = all.length === 1 && /^(?:ayuda|aide|hilfe|aiuto)$/.test(all[0] ?? "");
  return isAlone || best.found.length >= Math.max(2, 2 * ours) ? best.language : undefined;
}
