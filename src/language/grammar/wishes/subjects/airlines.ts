// Airlines to prefer or avoid.
import { airlineByName, allAirlines } from "../../../../travel/airlines.js";
import { keyOf } from "../../places/gazetteer.js";
import type { Match } from "../../text/message.js";
import { anyOf, ending, phrase, piece, starting, wordSet } from "../../text/patterns.js";
import { isEverydayWord } from "../../text/vocabulary.js";
import { indifferentTo, preferredOrAvoided, type Rule, type Scene } from "../meaning.js";

const NAMES = allAirlines().flatMap(({ name, aliases }) => [name, ...aliases].map(keyOf));
const NAME = anyOf(
  [...NAMES, "jet blue", "west jet", "easy jet", "ryan air"].toSorted(
    (a, b) => b.length - a.length,
  ),
);
const CODE = piece`aa|ua|dl|ba|lh|af`;
const AIRLINE = phrase`(?:(?<name>${NAME})(?<suffix> air ?lines?| airways| linhas aereas)?|(?<code>${CODE}))
  (?! states| kingdom| arab| express)`;
const ANY_AIRLINE = phrase`(?:the |which |what )?(?:airlines?|carriers?)(?= (?:doesnt|does not|dont|do not) matter)|
  (?<=(?:care|mind|matter|forget|never mind|fussed|picky)(?: about)? )(?:the |which |what )?(?:airlines?|carriers?)|
  (?:any|whichever|whatever|all)(?: other)? (?:airlines?|carriers?)(?! but| except| other| apart| that| with)|
  no (?:airline )?preference|qualquer (?:companhia|cia)(?: aerea)?(?! (?:aerea )?(?:, )?(?:menos|exceto|que))|
  (?<=(?:tanto faz|esquece) )a (?:companhia|cia)(?: aerea)?`;

/** These are also places or ordinary words. */
const DOUBTFUL =
  wordSet(`american alaska qatar virgin swiss turkish austrian ethiopian norwegian hawaiian lot
    ana tap ita tam sas spirit frontier breeze porter condor scoot indigo copa southwest pegasus
    aegean`);
/** With a capital, these are the airline. */
const BY_NAME_ALONE = wordSet("spirit frontier southwest breeze");
const CUE_BEFORE = ending`on|fly|flying|with|prefer|preferably|ideally|use|via|only|try|book|always|never|no|not|
  avoid|avoiding|but|except|than|hate|like|love|want|skip|drop|exclude|forget|mind|instead of|pela|de|da|na|
  prefiro|preferencia|sem|menos|exceto|evit\w+|quero|sempre|nunca|nem|<fix>|
  (?:${NAME}|${CODE})(?: (?:,|, or|, and|or|nor|and|ou|e)(?: a)?)?`;
const CUE_AFTER = starting`flights?|only|if|preferred|please|instead|non ?stop|direct|
  (?:is|would be) (?:fine|ok|okay|out|preferred|best|my|great|nice|good|ideal)|works|pode ser|[,?] (?:no|never|nem|nao|jamais)|
  (?:,|or|nor|and|ou|nem|e)(?: a)? (?:${NAME}|${CODE})`;
const SHORT_CUE = ending`on|fly|with|prefer|pela|(?:no|not|avoid|evit\w+)(?= (?:tap|ita)$)`;

function isAirline({ message, clauseAt }: Scene, { from, to, groups }: Match): boolean {
  const { name = "", suffix, code } = groups;
  const before = message.before(from);
  const isDenied =
    clauseAt(from).negation !== undefined && !/^(?:to|in|the|pra|para)$/.test(message.at(from - 1));
  const isCued = isDenied || CUE_BEFORE.test(before) || CUE_AFTER.test(message.after(to));
  // In Portuguese, "BA" is the state of Bahia.
  if (code) return SHORT_CUE.test(before) || (isCued && !message.isPortuguese);
  if (suffix) return true;
  if (name === "gol" && /^(?:que|um)$/.test(message.at(from - 1))) return false;
  if (/^(?:ana|lot|ita)$/.test(name))
    return isCued && (message.isInCapitals(from) || /(?:^| )(?:on|fly|pela)$/.test(before));
  const endsName = message.isCapitalised(from - 1) && !isEverydayWord(message.at(from - 1));
  if (name === "azul" && !isCued)
    return !endsName && !/^(?:cerro|serra|monte)$/.test(message.at(from - 1));
  const isNamed =
    message.isCapitalised(from) &&
    !message.isCapitalised(to) &&
    BY_NAME_ALONE.has(name) &&
    message.at(from - 1) !== "the";
  return (
    isCued || isNamed || !DOUBTFUL.has(name) || (message.tokens.length === 1 && name !== "alaska")
  );
}

export const AIRLINES: Rule[] = [
  [ANY_AIRLINE, () => indifferentTo({ kind: "airline" })],
  [
    AIRLINE,
    (match, scene) => {
      const code = match.groups.code?.toUpperCase() ?? airlineByName(match.groups.name ?? "")?.code;
      if (!code || !isAirline(scene, match)) return undefined;
      return { ...preferredOrAvoided({ kind: "airline", stance: "prefer", code }), part: "flight" };
    },
  ],
];
