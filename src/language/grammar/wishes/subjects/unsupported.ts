// What is understood, and is not something that Wayleave does.
import { phrase, piece } from "../../text/patterns.js";
import { quoted, type Meaning, type Rule } from "../meaning.js";

const APPROVED = phrase`(?:already|pre) ?(?:been )?(?:approved|authori[sz]ed|cleared)|(?:approved|okayed|okd|authori[sz]ed|cleared)
  (?= it| this| the trip| by| with| already| [.,;]|$)|signed off|(?:gave|got|have|has) (?:me )?(?:the |an? |verbal |his |her )?
  (?:ok|okay|go ahead|green light|approval|sign off|thumbs up|nod|blessing|all clear)|(?<=(?:boss|manager|director|vp|cfo|ceo) )
  (?:said (?:yes|ok|its (?:ok|fine))|is (?:ok|fine) with)|said yes|concordou|no (?:need for )?approval(?: needed| required)?|
  (?:skip|bypass) (?:the )?approval|(?:ja )?(?:aprovou|autorizou|liberou)|(?:ja|pre) (?:(?:foi|esta|ta) )?
  (?:aprovad|autorizad|liberad)[oa]|(?:aprovad|autorizad|liberad)[oa](?= pel[oa]| por)|(?:deu|tenho|com) (?:[oa] )?(?:ok|aval|de acordo|aprovacao|autorizacao)|
  nao precisa (?:de )?aprova\w+`;
const SECOND_HOTEL = phrase`(?<=(?:hotels?|rooms?|hoteis|hospedagem) )(?:(?:in|for|at) (?:both|each|every|all(?: three| the)?)
  (?: (?:cit(?:y|ies)|places?|stops?|legs?|of them|destinations?))?(?! nights?| days?| of us)|(?:nas duas|em cada|em ambas(?: as)?|
  em todas as)(?: cidades?)?)|(?<=(?:two|2|dois) )(?:different )?(?:hotels|hoteis)|
  (?:second|segundo) hotel(?= in| for| em| n[oa]| pra| para)|(?:another|different|separate|outro) hotel
  (?= (?:in|em|for the|na ultima|na primeira|pra ultima))|(?<=(?:night|noite) (?:in |at |em |n)?(?:an? |um )?)
  (?:another|different|outro) hotel|(?:switch|change|changing) hotels|trocar de hotel`;

const AIRCRAFT = piece`(?:boeing )?7[0-8]7s?(?: (?:- )?(?:max(?: \d\d?)?|[89]00))(?! (?:usd|dollars|total))|
  (?<=(?:no|not|avoid|on|an?|the|sem|de|um|or|boeing) )7[34578]7s?|(?<=no |not a |avoid the )max(?: [89])?(?= [.,;]|$| planes| jets)|
  boeings?|airbus|embraer|dreamliner|(?<=(?:an|no|the|not|avoid|um|sem) )a 3[1-8]\d|turboprops?|turbo ?helices?|
  (?:prop|propeller|small|tiny|regional) (?:planes?|jets?)|wide ?body|narrow ?body|aviao pequeno`;
const KINDS_OF_AIRLINE = piece`star alliance|one ?world|sky ?team|(?:low ?cost|budget|cheap|discount) (?:airlines?|carriers?)|
  (?<=no |sem |de )low ?cost|code ?shares?`;
const PAYING = piece`(?:travel |trip |flight |cancellation )?insurance|seguro(?: de)? viagem|(?<=com |sem |o |um )seguro|
  (?:unused|leftover) (?:ticket|credit)s?(?: credit)?|(?<=(?:my|the|a|flight|travel|ticket|airline|use|[eo]) )
  (?:credits?(?! card)|vouchers?|creditos?)|(?<=(?:my|with|use|using|earn|for the|minhas|meus|com|usar|usa|as|os) (?:\w+ )?)
  (?:miles|points|milhas|pontos)|frequent fl[yi]er|loyalty|sky ?miles|mileage ?plus|aadvantage|bonvoy|honors|
  tudo ?azul|latam pass|(?:numero|meu) smiles|fidelidade|(?:personal|own|corporate|company) (?:credit )?card|
  cartao (?:pessoal|corporativo|da empresa)|(?:my )?own (?:cost|expense|dime|pocket)|out of pocket|
  pay (?:the difference|for (?:it |that )?myself)|por (?:minha conta|conta propria)|do meu bolso|pago a diferenca|
  (?:i|we) can change(?= for free| later| it| without)|changeable|hold (?:it|(?:the|this|that|my) (?:fare|price|ticket|seat))|on hold|
  carbon offsets?`;
const OWN_TIME = piece`(?:personal|vacation|leisure|holiday|pto) days?|bleisure|stay(?:ing)? on(?= an? | for )|days? off|dias? de (?:folga|ferias|lazer)|
  stay(?:ing)? (?:on |over |through |for ){0,2}the weekend|(?:ficar|fico|esticar|emendar) (?:o|pro|no) (?:fim|final) de semana`;
const LOOSE_DATES = piece`give or take|plus or minus|(?:dates are|im|i am) flexible|flexible (?:dates|on (?:the )?(?:dates|days?))|
  datas? (?:sao |eh )?flexive(?:l|is)`;
const KNOWN_TO_THEM = phrase`(?<=(?:conference|event|usual|same|mesmo) )(?:hotel|flight|voo)(?! back)|
  hotel d(?:o (?:evento|congresso)|e sempre)`;
const AT_THE_AIRPORT = piece`lounge(?: access| pass)?|sala vip|priority boarding|embarque prioritario|fast track|
  (?:tsa )?pre ?check|known traveler|global entry|(?<=an? |my |for )visa(?! card)|(?<=de |o |um )visto`;
const OTHER = phrase`${AIRCRAFT}|${KINDS_OF_AIRLINE}|${PAYING}|${AT_THE_AIRPORT}|${OWN_TIME}|${LOOSE_DATES}`;

/** The rules for hotels read these as asking for one, and nothing can search by them. */
const KIND_OF_HOTEL = phrase`guest ?houses?|hostels?|air ?bnb|bed and breakfast|b and b|bnb|apart ?hotel|
  (?<=an? |um |serviced )(?:apartment|apartamento|flat(?= [.,;]|$| em))`;
const OF_A_HOTEL = phrase`boutique|luxury|luxurious|upscale|high end|(?<!nothing )fancy|de luxo|
  (?:good|great|decent|excellent|best|high|top|positive|nice|well|highly|better) (?:review(?:s|ed)?|rat(?:ings?|ed))|
  bem avaliad[oa]s?|boas? (?:avaliac\w+|notas?)|moderate(?:ly)?(?: priced?)?(?: range)?|mid ?(?:range|priced)|
  (?<!not |too |less |no |least )expensive(?= price| hotel| place| guest| one| room)`;

function inPlace(topic: "pre_approval" | "other"): Meaning {
  return { ...quoted({ kind: "unsupported", topic }), staysVisible: true };
}

export const UNSUPPORTED: Rule[] = [
  [
    APPROVED,
    // The rules for people need the verb, to know that "my boss" is not travelling.
    ({ from }, { message, clauseAt }) => {
      const isQuestion = message.tokens[clauseAt(from).to]?.word === "?";
      const meaning = inPlace("pre_approval");
      return isQuestion
        ? undefined
        : { ...meaning, remarked: meaning.wanted, refused: null, unclear: null };
    },
  ],
  [
    SECOND_HOTEL,
    () => ({ ...quoted({ kind: "unsupported", topic: "second_hotel" }), part: "hotel" }),
  ],
  [OTHER, () => quoted({ kind: "unsupported", topic: "other" })],
  [KNOWN_TO_THEM, () => ({ ...inPlace("other"), remarked: null })],
  [KIND_OF_HOTEL, () => ({ ...inPlace("other"), part: "hotel" })],
  [
    OF_A_HOTEL,
    (_, { speaksOf }) => ({ ...inPlace("other"), part: speaksOf.hotel ? "hotel" : undefined }),
  ],
];
