// What the words before a place say about it.
import type { Message } from "../text/message.js";
import { ending, piece, starting } from "../text/patterns.js";

export type Cue =
  | "from"
  | "to"
  /** "A meeting in Boston": the destination, unless another is stated. */
  | "in"
  | "backFrom"
  | "backTo"
  | "via"
  /** "Talk to Austin", "the client from Denver". */
  | "aside"
  | "none";

const SOFTENERS = ending`(?:the|here|aqui|downtown|central|sunny|either|maybe|both|our|beautiful|
  city of|airport (?:in|of|at)|
  state of|(?:aeroporto|cidade|centro|interior|litoral|estado|regiao) d[eoa]|o|um|\(|
  (?<=(?:from|to|departure|arrival|origin|destination|source) )(?:-|city))`;
const PEOPLE = piece`clients?|customers?|team|guys?|folks|colleagues?|someone|people|vendor|boss|
  manager|
  approval|email|message|call|hello|hi|greetings|originally|pessoal|time|equipe|chefe|gerente|
  diretora?|
  gestora?|aprovacao|pedido|mensagem`;
const PREMISES = piece`escritorio|filial|fabrica|unidade|sede|matriz|cliente|obra|loja|planta|feira|
  evento|congresso|reuniao|hotel|<hotel>|diaria|limite|teto`;
const COMING_BACK = piece`(?:back|home|return|returns|returning|volta|volto|voltar|voltando|
  voltamos|retorno|retornar|retornando)
  (?: (?:flight|trip|leg|on|in|no|na|em|<date>|<time>)){0,4}`;
const MOVING = piece`leave|leaves|leaving|depart|departs|departing|headed|heading|bound|off|out|
  <place>|<date>|flights?|plane`;

const CUES: [Cue, RegExp][] = [
  [
    "via",
    ending`via|through|thru|(?:connect|connecting|connection|layover|stopover|change|changing|
      transfer|stops?|stopping|(?:stop|stopping|lay|laying) over|stopping off) (?:in|at)|by way of|
    (?:escala|conexao|parada|parando) (?:em|no|na)|passando (?:por|pelo)`,
  ],
  [
    "aside",
    ending`(?:${PEOPLE}) (?:from|d[eoa])|(?:talk|talked|talking|speak|spoke|said|say|according|
      thanks|reports?|
    cc|it|this|forward|sent|wrote|compared|belongs) to(?<!(?:change|switch|move|make|book|do|need|
      want) (?:it|this) to)|
    (?:send|forward|email|give|show|mention)(?! me| myself| us)(?: \w+){0,3} to|
    (?:bus|taxi|uber|train|drive|driving|onibus|carro) (?:to|from|pra|pro|para|ate)|
    with|ask|asked|tell|told|cc|ping|by|mr|mrs|ms|dr|named?|im|this is|com(?: [oa])?|sra?|pel[oa]|
    (?:falar|falei|fala|avisa|avisar|pergunta|perguntar|pedi|(?<!me )
      (?:manda|mandar|mandei)) (?:pr[oa]|para(?: [oa])?|[oa])|sou [oa]`,
  ],
  ["backFrom", ending`${COMING_BACK} (?:from|out of|d[eoa]|por|saindo d[eoa])`],
  ["backTo", ending`${COMING_BACK} (?:to|into|in|at|para|pra|pro|a|ao|em)`],
  ["in", ending`(?:${PREMISES}) d[eoa]`],
  [
    "from",
    ending`from|between|entre|out of|outta|ex|leav(?:e|es|ing)|depart(?:s|ing|ure)?|
    (?:start|starts|starting|begin|beginning|departing|depart|originating|board|boarding|
      (?:catch|take|board) (?:a|the|my) (?:plane|flight)) (?:in|at)|
    (?:based|live|living|located|currently|now|im|i am|we are|were|am|stuck)
      (?: (?:currently|now|still|here))? (?:in|at)|
    (?:origin|departure|departing|starting|boarding|source|home)(?: (?:city|airport|point))?
      (?: (?:is|will be|should be|as|to))?(?<! to(?<!(?:origin|city|airport|point) to))
      (?<!home|home is)|
    desde|origem(?: eh| em| para| pra)?|saida(?: em| por)?|
      (?:estou|estamos|moro|embarco|embarque|embarcando|embarcar) (?:em|no|na)|
    (?:sair|saindo|saio) por`,
  ],
  [
    "to",
    ending`to|too|into|towards?|(?:between|entre) <place> (?:and|e)|(?:${MOVING}) for|visit|
      visiting|heading|headed|reach|hit|
    (?:destination|dest|arrival)(?: (?:city|airport))?(?: (?:is|will be|should be|as))?|
    (?:be|arrive|arrives|arriving|land|lands|landing|me|us|needed) (?:in|at)|
    (?:para|pra|ate)(?: a)?|pros?|pras|para [oa]s|ao|rumo a|destino(?: a| eh)?|visitar|
      (?:ir|vou|indo|viagem|viajar|ida|chegar|<place>) a|
    (?:estar|chegar|chegando|chego|chegada) (?:em|no|na)`,
  ],
  ["in", ending`in|at|for|em|na`],
];
const IN_PORTUGUESE: [Cue, RegExp][] = [
  ["from", ending`d[eoa]`],
  ["in", ending`no`],
];
const FROM_BEFORE_NAME = ending`de`;

export type CueAt = { cue: Cue; /** Where the cue's words end. */ at: number };

export function cueBefore(message: Message, index: number): CueAt {
  let at = index;
  for (let skipped = 0; skipped < 3; skipped++) {
    const softener = SOFTENERS.exec(message.before(at))?.[0].trim();
    if (softener) at -= softener.split(" ").length;
  }
  const before = message.before(at);
  const cues = message.isPortuguese ? [...CUES, ...IN_PORTUGUESE] : CUES;
  const cue = cues.find(([, pattern]) => pattern.test(before))?.[0];
  return { cue: cue ?? (FROM_BEFORE_NAME.test(before) ? "from" : "none"), at };
}

const IS_MY = piece`(?:is|will be|would be|as|eh|sera)? ?(?:my|the|our|a|o|minha|meu)`;
const CUES_AFTER: [Cue, RegExp][] = [
  [
    "from",
    starting`${IS_MY} (?:departure|origin|starting|origem)|is where (?:i|im|ill)
      (?: \w+){0,3} (?:from|start|starting|leave|leaving)`,
  ],
  [
    "to",
    starting`${IS_MY} (?:destination|arrival|destino)|is where (?:i|im|ill)
      (?: \w+){0,3} (?:go|going|headed|heading|be)|bound`,
  ],
];

/** "Seattle is my departure city". */
export function cueAfter(message: Message, end: number): Cue | undefined {
  return CUES_AFTER.find(([, pattern]) => pattern.test(message.after(end)))?.[0];
}

const TRAVELLING = piece`fly|flying|flights?|go|going|get|head|heading|headed|travel|travell?ing|
  trip|tickets?|
  seat|way|off|out|over|down|up|back|me|leave|leaving|depart|departing|actually|<place>|<date>|
  <time>|<wish>|<fix>|
  voos?|voar|passagem|passagens|ir|vou|indo|ida|viagem|viajar|viajo|sair|saindo|saio|saida|
  partindo|volta`;
const TRAVEL_CUE = ending`(?:^|[.,;] |(?:${TRAVELLING}) )
  (?:to|from|into|out of|para|pra|pro|de|do|da|ate)|
  (?:<hotel>|<stay>|client|customer|meeting|conference|plant|site|cliente|reuniao|obra|be|estar|
  arrive|land|chegar) (?:in|em)|origin|destination|origem|destino|
  (?:[.,;] )(?:to|from)`;

/** Whether only a place could stand here, so that a word which is none needs a question. */
export function demandsPlace(message: Message, cueEnd: number): boolean {
  return TRAVEL_CUE.test(message.before(cueEnd));
}
