// Everyday words: those that change nothing, those that are no place, and those that tell the language.
import type { Language } from "../../../travel/language.js";
import { containing, piece, wordSet } from "./patterns.js";

const ENGLISH = `i im ive id ill my mine myself we weve our us you your youre it its is are was
  were be been being am the an this that thats these those there theres here to from of in on at
  by with into onto and or but if then than also too just only please pls plz thanks thank thx
  ty hi hello hey yo ok okay yes yeah yep yup sure oh ah um uh hmm well now again still really
  very will would could can should shall may might must does did have has had having got get
  gets getting gotta gonna wanna need needs needed want wants wanted like love prefer prefers
  preferred preferably preference ideally hopefully hope hoping wish plan plans planning planned
  try trying look looking find search searching show see check help book booking reserve arrange
  grab give put make take taking use set up sort lets let know what whats which when where how
  who any anything some something all one possible possibly available interested able fine good
  great nice lovely wonderful awesome fantastic brilliant excellent amazing appreciated perfect cool right sounds works work fly flying flies flight flights plane air
  airfare fare fares ticket tickets seat seats trip trips travel travels traveling travelling
  journey go goes going head heading headed leave leaves leaving depart departs departing
  departure dep start starts starting begin beginning out off over down back return returns
  returning ret rtn come coming home arrive arrives arriving arrival land landing reach visit
  visiting stay staying until till til thru through between around about date dates day city
  airport airports origin destination outbound inbound class airline airlines options option
  onward next change switch move instead currently based live bound way them they kindly quick
  new another other add better rather everything cheap cheapest cheaper fastest best as for so
  do me no a u ur ya em`;

const PORTUGUESE = `eu meu minha mim nos nosso nossa voce vc voces vcs ele ela o os as um uma
  uns umas de da das dos em na nas num numa ao aos para pra pro pras pros por pelo pela com e eh
  ou mas se que q qual quais quando onde como quem isso esse essa este esta nesse nessa neste
  nesta desse dessa deste desta ai aqui la ja tambem tb tbm apenas somente mesmo ainda agora
  entao depois favor pf pfv pfvr obrigado obrigada obg valeu vlw oi ola opa bom boa tudo bem sim
  claro certo beleza blz ta estou estarei estar sou ser sera seria tem tenho temos ter teria ha
  vou vai vamos ir irei indo ida quero queria queremos gostaria preciso precisa precisamos
  precisava precisando precisar prefiro preferencia pode podem poderia posso consegue consigo
  possivel ver ve veja busca buscar busque procura procurar procure procurando acha achar ache
  cota cotar cotacao reserva reservar marca marcar marque compra comprar emitir emite arruma
  ajuda ajudar mostra faz fazer voo voos voar voando aviao aereo aerea passagem passagens
  bilhete viagem viajar viajo viajando sair saio saindo saida sai partir parto partindo partida
  embarque embarcar embarco embarcando volta volto voltar voltando voltamos retorno retornar
  retornando regresso chegar chego chegando chegada ficar fico ficando visitar ate desde entre
  dia dias data datas cidade aeroporto origem destino classe companhia opcoes opcao muda mudar
  mude troca trocar troque algum alguma algo gente manda mandar leva bora casa moro rumo trecho
  otimo otima perfeito maravilhoso excelente bacana barato barata mais nova outra outro x n`;

/** Leaving one of these unexplained loses nothing. */
export const FILLER = wordSet(`${ENGLISH} ${PORTUGUESE}`);

/** They may matter, but they neither name a place nor continue the name of one. */
const OTHER_WORDS =
  wordSet(`not dont cant wont never without except because since while after before during via
    near his her him she he their boss manager team client clients customer customers office
    site plant factory hq headquarters branch finance sales legal marketing support accounting
    hr meeting meetings meet attend present speak talk join run host lead pick drop stop spend
    whichever catch buy pay ask tell say said send call cancel confirm approve approval policy
    budget hotel hotels room car train bus taxi business economy premium first last early late
    later earlier soon asap urgent time week weeks month year night nights morning people person
    passengers adults group bag bags luggage aisle window direct conference summit training
    workshop offsite onsite event audit interview wedding vacation holiday lunch dinner town
    area downtown somewhere anywhere everywhere nowhere wherever both either each every same two
    three four five six seven eight nine ten more less most much many few bit lot sleep bed
    school cover close finish handle deal fix install review sign teach keep bring miss wait
    think skip avoid end ends ending anyway point refundable scratch sorry actually maybe
    probably definitely round international intl domestic nao sem nunca porque pois antes
    durante perto chefe gerente gestor diretor diretora equipe time cliente clientes escritorio
    fabrica filial matriz sede obra reuniao reunioes evento feira congresso treinamento visita
    trabalho negocios ferias aprovacao politica quarto carro onibus trem hospedagem pessoa
    pessoas mala bagagem janela corredor semana mes ano noite noites manha tarde cedo urgente
    urgencia novo participar apresentar resolver conhecer acompanhar fechar assinar atender
    falar pegar levar dar saber financeiro comercial juridico rh recibo nota reembolso todo toda
    todos mundo seu sua dele dela empresa lugar centro interior litoral exterior fora dois duas
    jeito nenhum nenhuma tres talvez ultima hora`);

/** Never taken for a misspelt city. Names that are exactly a city's are in places/aliases.ts. */
export const FIRST_NAMES =
  wordSet(`james john robert michael william david richard joseph thomas chris christopher
    daniel matt matthew mark paul steve steven andrew josh kevin brian ryan jason justin eric
    jeff scott ben sam alex nick peter mike dave dan tom tim jim joe bob bill greg adam mary
    patricia jennifer linda elizabeth barbara susan jessica sarah sara karen lisa nancy emily
    emma olivia anna amy laura rachel kate katie megan hannah julie jane priya raj wei maria ana
    joao jose pedro paulo lucas carlos marcos luiz luis gabriel rafael bruno felipe rodrigo
    gustavo marcelo fernando ricardo eduardo thiago tiago andre juliana fernanda camila amanda
    bruna leticia julia mariana beatriz carla paula aline renata marcia luciana carol joana`);

export const HOTEL_BRANDS: string = piece`hilton|marriott|hyatt|sheraton|westin|radisson|ibis|novotel|mercure|sofitel|
  pullman|fairmont|kimpton|
  ritz(?: carlton)?|four seasons|holiday inn|hampton inn|premier inn|best western|crowne plaza|
  doubletree|courtyard|
  residence inn|embassy suites|travelodge|wyndham|melia|fasano|windsor|citizenm|aloft|moxy|accor|ihg|
  intercontinental|motel 6|super 8|days inn|comfort inn|red roof|ramada|quality inn|blue tree`;

export function isEverydayWord(word: string): boolean {
  return FILLER.has(word) || OTHER_WORDS.has(word);
}

const IN_BOTH = wordSet(
  "a as do no me so for ok come use set out e o um em de da la se ha ai nos os ate mas ta",
);
const ENGLISH_SIGNS =
  wordSet(`${ENGLISH} not dont tomorrow today tonight monday tuesday wednesday thursday
  friday saturday sunday january february march april june july august september october november
  december week night nights morning later earlier second limit policy approval`);
const PORTUGUESE_SIGNS =
  wordSet(`${PORTUGUESE} nao sem amanha hoje segunda terca quarta quinta sexta sabado fevereiro
    marco abril maio junho julho agosto setembro outubro novembro dezembro semana mes vem noite
    noites manha tarde executiva economica hospedagem limite politica aprovacao cade cancelar
    direto`);

/** English would say "no Ibis hotel". */
const AT_THE_HOTEL = containing`no hotel ${HOTEL_BRANDS}`;

/** One word is enough to lean towards a language, but not to switch somebody's replies to it. */
export function languageOfWords(words: readonly string[]): {
  clear: Language | null;
  likely: Language | null;
} {
  const telling = [...new Set(words)].filter((word) => !IN_BOTH.has(word));
  const english = telling.filter((word) => ENGLISH_SIGNS.has(word)).length;
  let portuguese = telling.filter((word) => PORTUGUESE_SIGNS.has(word)).length;
  if (AT_THE_HOTEL.test(words.join(" "))) portuguese++;
  // Alone, these small words may be part of a name, as in "Rio de Janeiro".
  if (portuguese > 0 || english === 0)
    portuguese += words.some((w) => /^(?:de|em)$/.test(w)) ? 0.5 : 0;
  if (english === portuguese) return { clear: null, likely: null };
  const likely = english > portuguese ? "en" : "pt-BR";
  const [fewer, more] = [Math.min(english, portuguese), Math.max(english, portuguese)];
  return { clear: more >= 1.5 && more >= 3 * fewer ? likely : null, likely };
}
