// Messages that steer the conversation and describe no trip: "the second one", "where is my approval?".
import type { PlainVerb, Proposal, ReadingContext } from "../../travel/proposal.js";
import { cancellationIn } from "./cancellations.js";
import type { Message } from "./text/message.js";
import { anyOf, exactly, numbered, phrase, piece } from "./text/patterns.js";

type PlainKind = PlainVerb | "cancel";

const POSITIONS = numbered(
  `1 1th one first top primeiro primeira um, 2 2th two second segundo segunda dois, 3 3th three third terceiro terceira terca tres,
  4 4th four fourth quarto quarta quatro, 5 5th five fifth quinto quinta cinco, 6 6th six sixth sexto sexta seis,
  7 7th seven seventh setimo setima, 8 8th eight eighth oitavo oitava, 9 9th nine ninth, 10 10th ten tenth`,
  1,
);

const COURTESY =
  /(?:^| )(?:[.,;?()#-]|please|pls|plz|por favor|pfv?|pfvr|thanks|thank you|thx|obrigad[oa]|valeu)(?= |$)/g;
const OPENING =
  /^(?:(?:ok|okay|hi|hey|hello|oi|ola|so|well|um|hmm|actually|then|and|just|great|yes|yeah|sure|sim|entao|can you|could you|can i|i want to|id like to|i need to|lets|pode|quero|queria) )+/;

export const DISMISSAL: string = piece`never ?mind|nvm|forget (?:it|about it)|stop|deixa pra la|esquece`;

const CHOOSING = piece`(?:(?:ill|i will|id|i|we|eu) )?
  (?:(?:take|book|pick|choose|select|want|like|prefer|go with|go for|do|give me|get me|book me|
  reserva|reservar|reserve|escolho|prefiro|fico com|vou de|vou com|vou n[oa]|ser|manda|me da) )?`;
const THING = piece`(?: (?:one|option|flight|hotel|fare|choice|opcao|voo))?`;
const PICK = exactly`${CHOOSING}(?:whichever(?: one)? is |whatevers )?(?:(?:the|[oa]) )?
  (?:(?<noun>option|number|no|flight|hotel|opcao|numero|voo) )?
  (?:(?<position>${anyOf(POSITIONS.keys())})|(?<cheapest>cheapest|cheaper|least expensive|
  lowest (?:price|fare)|mais barat[oa]|mais em conta|menor preco)|
  (?<fastest>fastest|quickest|shortest|faster|mais rapid[oa]|mais curt[oa])|
  (?<last>last|bottom|ultim[oa]))(?<thing>${THING})
  (?: (?:works|is fine|is good|looks good|it is|then|mesmo|ta bom))?`;

const YES = piece`y|yes|yeah|yep|yup|ya|sure|ok|okay|k|confirm|confirmed|correct|right|exactly|
  absolutely|go ahead|go for it|do it|book it|
  thats (?:right|correct|it|fine)|(?:sounds|looks) (?:good|great|right)|that works|perfect|fine|
  proceed|
  s|sim|isso|isso mesmo|claro|certo|confirmo|confirma|confirmar|confirmado|pode|pode ser|
  pode (?:reservar|emitir|confirmar|seguir)|fechado|beleza|blz|bora|ta bom|perfeito|exato`;
const THIS_TRIP = piece`(?: (?:it|that|this|everything|all|tudo|
  isso)| (?:(?:the|my|this|that|a|o|minha|meu|essa|esta|a minha|o meu) )?(?:whole )?
  (?:trip|booking|request|reservation|viagem|reserva|pedido|solicitacao))?`;
const START_OVER = piece`start (?:over|again|afresh|from scratch)|restart|reset|begin again|
  (?:start )?(?:a )?(?:new|another|different) (?:trip|request|search)|
  recomecar|recomeca|(?:comecar|comeca|vamos comecar) (?:de novo|do zero|outra vez)|reiniciar|
  (?:nova|outra) (?:viagem|busca)`;

const WHOLE_MESSAGES: [PlainKind, RegExp][] = [
  ["yes", exactly`${YES}(?: ${YES}){0,2}`],
  [
    "no",
    exactly`(?:n|no|nope|nah|not (?:that|now|really|yet|that one)|wrong|
      thats (?:wrong|not right|incorrect|not it)|neither|dont|dont book(?: it)?|
    nao|errado|agora nao|negativo|nao quero|nenhum|nenhuma)
      (?: (?:no|nao|thats wrong|dont|dont book it))?`,
  ],
  ["start_over", exactly`(?:vamos )?${START_OVER}|scratch (?:that|all that)`],
  [
    "cancel",
    exactly`(?:cancel|abort|withdraw|call off|cancela|cancelar|cancele|desistir d[aeo]|
      desisto(?: d[aeo])?)${THIS_TRIP}|
    ${DISMISSAL}|im not going(?: anymore)?|(?:the )?trip is off|nao vou mais(?: viajar)?`,
  ],
  [
    "more",
    exactly`(?:(?:show|see|give|got|any|are there|is there|do you have|mostra|mostrar|mostre|ver|
      tem|me mostra)(?: me)?(?: any| some)? )?
    (?:more|others?|anything else|anything cheaper|something else|
      what else(?: is there| do you have)?|alternatives|next(?: page)?|mais|outr[oa]s?)
      (?: (?:options?|flights?|hotels?|results|choices|ones|opcoes|opcao|voos?|hoteis))?|
    none of (?:these|those|them)(?: work)?|nenhum[a]? dess[ea]s`,
  ],
  [
    "form",
    exactly`(?:(?:open|show|use|give|fill in|fill out|abrir|abre|usar|preencher|mostra)(?: me)? )?
      (?:(?:the|a|o|um) )?(?:form|formulario)`,
  ],
  [
    "help",
    exactly`help(?: me)?|hi|hello|hey|hi there|hey there|good (?:morning|afternoon|evening)|
      what (?:can|do) you do|how (?:does (?:this|it) work|do i (?:use this|book(?: a trip)?))|
    who are you|are you (?:a )?(?:bot|human|real)|commands|menu|ajuda|me ajuda|socorro|oi|ola|opa|
      (?:(?:oi|ola) )?(?:bom dia|boa tarde|boa noite)(?: tudo bem)?|oi tudo bem|como funciona|
      o que (?:voce|vc) faz`,
  ],
];
const THANKS = exactly`(?:(?:ok|okay|great|perfect|awesome|cool|many|muito|otimo|perfeito|show|
  beleza) )?(?:thanks|thank you|thx|ty|cheers|obrigad[oa]|obg|brigad[oa]|valeu|vlw)
  (?: (?:a lot|so much|very much|again|mesmo|demais))?`;
const LANGUAGE = exactly`(?:(?:speak|talk|reply|answer|write|switch|change|use|language|fala|falar|
  fale|responde|responda|responder|muda|mudar|prefiro|idioma|do you speak|voce fala)
  (?: (?:to me|comigo|language))? )?
  (?:(?:in|to|em|para|pra|pro) )?(?:(?<english>english|ingles)|portuguese|portugues|pt br)`;

const RESTARTING = phrase`(?:(?:lets|vamos) )?${START_OVER}`;

function bare(message: Message): string {
  return message.words.replace(COURTESY, "").trim();
}

function pickIn(words: string, context: ReadingContext): Proposal | null {
  const groups = PICK.exec(words)?.groups;
  if (!groups) return null;
  const { position, noun, thing, cheapest, fastest } = groups;
  if (position === undefined)
    return { kind: "pick", which: cheapest ? "cheapest" : fastest ? "fastest" : "last" };
  const isNamedAsOption = Boolean(noun ?? thing);
  const answersWithNumber =
    context.asked === "date" || context.asked === "returnDate" || context.asked === "nights";
  const mayBeDay = /^(?:segunda|terca|quarta|quinta|sexta)$/.test(position)
    ? !/(?:^| )a \w+$/.test(words)
    : /^(?:[6-9]|10)th$/.test(position);
  if (!isNamedAsOption && (answersWithNumber || mayBeDay)) return null;
  return { kind: "pick", which: { position: POSITIONS.get(position) ?? 1 } };
}

/** For a message that is nothing but the intent. Anything more, and "yes" is not a plain yes. */
export function plainIntent(message: Message, context: ReadingContext): Proposal | null {
  if (message.tokens.length > 14) return null;
  if (THANKS.test(message.words.replace(/ [.,;]/g, ""))) return { kind: "thanks" };
  const whole = bare(message);
  if (whole === "") return message.words === "?" ? { kind: "help" } : null;
  const cancellation = cancellationIn(whole);
  if (cancellation) return cancellation;
  for (const words of [whole, whole.replace(OPENING, "")]) {
    const kind = WHOLE_MESSAGES.find(([, pattern]) => pattern.test(words))?.[0];
    // "Book it?" asks; it does not agree.
    if (
      kind === "yes" &&
      (message.words.includes("?") || /\b(?:can i|can you|could you)\b/.test(whole))
    )
      return null;
    if (kind) return { kind };
    const language = LANGUAGE.exec(words);
    if (language) return { kind: "language", language: language.groups?.english ? "en" : "pt-BR" };
    const pick = pickIn(words, context);
    if (pick) return pick;
  }
  return null;
}

export function takeRestart(message: Message): boolean {
  return message.take(RESTARTING, "skip");
}
