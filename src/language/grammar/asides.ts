// Words that are about the message, or about another trip, and so must be taken before any others.
import type { Message } from "./text/message.js";
import { phrase, piece } from "./text/patterns.js";

const PLEASANTRY = phrase`good (?:morning|afternoon|evening)|^(?:morning|afternoon|evening)(?= all| team| folks| everyone| guys)|^morning(?= [,.])|bom dia|
  boa (?:tarde|noite)|thank you|por favor|tudo bem|
  (?:for )?(?:just )?(?:1|one|a single|uma?) (?:person|adult|passenger|ticket|seat|traveller|
  traveler|pessoa|passagem(?= so))|
  (?:i forgot (?:that )?)?(?:i have|ive got) (?:\w+ )?(?:status|an account) with them|
  no (?:problem|worries|rush)|(?:business|work)(?= trip| travel)|(?:on|for) (?:business|work)
  (?! class| meeting)|a trabalho|(?:pra|para) mim(?! e )|if possible|se possivel|se der`;
const CORRECTION = phrase`(?:(?:no|nao|oh|oops) (?:, )?)?
  (?:wait(?! until| till| til| for)|actually|sorry|oops|whoops|
  (?:scratch|strike|make|change) (?:that|it)(?: to(?! <))?(?<! it to)|
  (?<=, )no(?= make| change)|hang on|you know what|i mean|i meant|correction|edit|nvm|never mind|
  (?:hmm|um|uh|er|ah) no|on second thoughts?|
  or rather|rather(?! than)(?<!id rather|would rather)|better yet|my bad|
  na verdade|alias|quer dizer|quis dizer|ops|digo|
  (?:ou )?melhor(?= ,| dizendo| <| dia| na| no| pra)(?: dizendo)?|pera|perai|espera|corrigindo|
  correcao|desculpa|errei|mentira|pensando bem)|
  (?<=[^ ] )(?:no|nao)(?= ,)|(?<=[,.] )(?:change|switch|move|muda|troca)
  (?= (?:it |that )?(?:to|pra|para) )`;
const CLAUSE = piece`(?: (?!(?:[.,;?()-]|but|now|and|so|need|mas|agora|e|preciso)(?: |$))[^ ]+)`;
const PAST_TRIP = phrase`(?:(?:i|we) (?:was|were) (?:in|at)|(?:i|we) (?:just )?
  (?:went|flew|visited|got back|came back)|last (?:time|trip)|
  (?:eu )?(?:fui|estive|voltei|fomos) (?:pra|para|pro|em|no|na|d[eoa])|
  (?:da )?ultima (?:vez|viagem))${CLAUSE}{0,10}|
  (?:my|the|our|a|o|minha|meu) (?:flight|trip|hotel|viagem|voo)${CLAUSE}{1,8}
  (?: was| foi)(?! supposed| approved| aprovad[oa]| moved| remarcad[oa])${CLAUSE}{0,4}`;

export function takeAsides(message: Message): void {
  message.take(PLEASANTRY, "skip");
  message.take(PAST_TRIP, "skip", (match) => message.doubt(match));
  message.take(CORRECTION, "fix");
}
