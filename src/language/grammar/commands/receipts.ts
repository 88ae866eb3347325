// Whether a clause asks for a receipt, and how it names the trip.
import type { Instruction, ReadingContext } from "../../../travel/proposal.js";
import { fold } from "../../../travel/text.js";
import { wordSet } from "../text/patterns.js";
import { tripNameOf } from "./trip-names.js";

const RECEIPT =
  /\b(?:rec(?:ei|ie|i)pt|invoice|recibo|fatura|comprovante)(s)?\b|\bnotas? fisca(?:l|(is))\b|\bproof of (?:payment|purchase)\b/;

const ASKING = wordSet(`hi hello hey ok okay also just kindly could would will can need needs want
  like d ll m am get have send resend give show share email download print generate make create issue
  provide find see where how do is are there any all list looking possible able be we lost missing
  wayleave and then please pls plz a an the my me i you s to of for it this that pdf copy
  oi ola bom boa dia tarde noite preciso precisava quero queria gostaria pode poderia podia voce vc
  manda mande mandar envia envie enviar reenviar passa passar gerar gera gere emitir emite emita
  baixar ver cade onde como consigo consegue tem todos todas e depois tambem por favor eu o os um uma
  meu minha meus minhas de da dos das novo copia segunda via`);
const PURPOSE =
  /\b(?:pdf|copy|expenses?|report|claim|reimbursement|so|can|file|pagamento|reembolso|prestacao|contas|copia|segunda via|de novo)\b/gi;

/** A refusal, a question about the rules, a promise, or thanks. */
const SOMETHING_ELSE =
  /\b(not|don t|dont|never|without|no (need|receipts?|invoices?)|nao|sem|thanks for|thank you for|obrigad[oa] pel[oa]|cancel|book|rebook|change|move|cancel[ae]r?|reserv(e|ar)|alter[ae]r?|mud[ae]r?|remarcar)\b|(?<!how |where )\b(do|will|would) (i|we) (need|have to)\b|\b(i|we) (ll|will) (send|email|share|get)\b|^(i|we) have (the|a|my)\b|\bwith (a|an|the) (receipt|invoice)|\bcom (o |um )?recibo/;

export function receiptIn(text: string, context: ReadingContext): Instruction | null {
  const said = fold(text).replace(/\bmay (i|we)\b/, "can $1");
  const noun = RECEIPT.exec(said);
  if (!noun || SOMETHING_ELSE.test(said)) return null;
  // "My Denver receipt" names a trip, where "Sydney asked about the invoice" only makes a remark.
  const head = said.slice(0, noun.index).split(" ").filter(Boolean);
  const nameStart = head.findIndex((word) => !ASKING.has(word));
  const before = nameStart < 0 ? [] : head.slice(nameStart);
  if (before.some((word) => word !== "s" && ASKING.has(word))) return null;

  const date = /\d\d?\/\d\d?/.exec(text)?.[0] ?? "";
  const after = said.slice(noun.index + noun[0].length).replace(fold(date), date);
  const trip = tripNameOf([...before, after].join(" ").replace(PURPOSE, " "), context);
  const proposal = { kind: "receipt" } as const;
  const isPlural = Boolean(noun[1] ?? noun[2]);
  if (!trip)
    return isPlural ? { proposal, trip: { words: text, terms: [], which: "all" } } : { proposal };
  return { proposal, trip: { ...trip, words: text } };
}
