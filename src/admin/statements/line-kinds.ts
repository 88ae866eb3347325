// What a line's own words say that it is. The patterns are narrow, since "Card payment to United"
// and "Total Wine" are purchases.
import { fold } from "../../travel/text.js";

// prettier-ignore
const KINDS = [
  ["balance", /^((opening|closing|previous|new|starting|beginning|ending|statement|current) )?balance( (brought|carried|forward|due|as|at|on|b f|c f)\b.*)?$|^(sub ?|grand )?totals?( (for|of|due|amount|charges|credits|debits|payments|purchases|new|this|d[aeo]s?|a pagar|geral)\b.*| [\d ]+)?$|^saldo\b|^(alter|neuer) (saldo|kontostand)|^(anfangs|end)saldo|^kontostand|^(zwischen|gesamt)?summe\b|^gesamt(betrag)?$|^ubertrag/],
  ["payment", /payment.*thank you|^payment( received.*)?$|\bauto ?pay\b|^(automatic|online|mobile|ach) payment( received)?$|^direct debit (payment|received)|^(pagamento|pagto|pgto)( (d[aeo] |em )?(fatura|recebido|efetuado|debito|conta).*)?$|^inclusao de pagamento|^lastschrift$|lastschrifteinzug|^ausgleich\b|^(ihre )?zahlung( .*(erhalten|dank).*)?$|^einzahlung|^einzug\b|^((balance|account|wallet|card) )?top ?up$|^(guthaben|konto|karten)?aufladung$|^recarga de saldo/],
  ["bank_charge", /^(purchase )?interest\b|\binterest charged?\b|^finance charge|\b(annual|membership|late|late payment|card|foreign transaction|non sterling transaction|foreign exchange|cash advance) fee\b|^(juros|encargos|anuidade|iof|multa por atraso)\b|^(soll)?zinsen\b|jahres(gebuhr|beitrag|entgelt)|auslands(einsatz)?entgelt|kartenpreis|^(rechnungs|konto|entgelt)?abschluss$|kontofue?hrung|^(monthly )?(account|account maintenance|bank|overdraft) (fee|charge)s?\b|^monthly (service|maintenance) (fee|charge)\b|^tarifa (bancaria|(de )?manutencao)/],
  ["refund", /\b(refund|estorno|reembolso|(ruck)?erstattung)\b|^return$/],
  ["purchase", /^(sale|purchase|compra|kauf)$/],
] as const;

export type LineKind = (typeof KINDS)[number][0];

/** By the first cell that says anything. */
export function kindOf(cells: string[]): LineKind | null {
  for (const cell of cells) {
    const words = fold(cell.slice(0, 200));
    const found = KINDS.find(([, pattern]) => pattern.test(words));
    if (found) return found[0];
  }
  return null;
}
