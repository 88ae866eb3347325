// Cuts a chat message into words, numbers and punctuation.

export type Token = {
  /**
   * Lower case, with no accents or apostrophes. Every ordinal ends in "th"; an arrow is "to".
   * Every trip's id is "wl" and every confirmation code is "pnr0", so that no rule goes by their chance letters.
   */
  word: string;
  /** As typed. */
  raw: string;
  start: number;
  /** The hyphen or slash that ties it to the token before, as in "SFO-JFK". */
  tie: "-" | "/" | null;
};

const ENTITIES: Record<string, string> = {
  nbsp: " ",
  amp: "&",
  gt: ">",
  lt: "<",
  "#39": "'",
  quot: '"',
  rarr: "→",
  ndash: "–",
  mdash: "—",
};

const MONTH_STARTS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
/** As printed, or as people retype it: "wl 7k2qx9ab". */
export const TRIP_ID: RegExp = /\bWL(?:-[0-9A-Z]{4,12}|[ _]?(?=[A-Z]{0,7}\d)[0-9A-Z]{8})\b/i;
/** Days, times and routes typed without spaces: "1MAR27", "9to5pm", "Mar1st", "NYC2LA". */
const RUN_TOGETHER = [
  String.raw`(?:\d\d?(?:${MONTH_STARTS}|fev|abr|mai|ago|set|out|dez|st|nd|rd|th|[ap]m|h|to|or|ou|as?|ate|e))+\d{0,2}`,
  String.raw`(?:${MONTH_STARTS})\d(?:st|nd|rd|th)`,
  "[a-z]{2,3}2[a-z]{2,3}",
].join("|");
/** An airline's six characters, where they cannot be a word and a number: "E3RDX9", but not "MAY100". */
export const CONFIRMATION_CODE: RegExp = new RegExp(
  String.raw`(?<![\p{L}\d$€£]|\d[.,:/])(?=[a-z]+\d+[a-z]|\d+[a-z]+\d|[a-z]\d{5})(?!(?:${RUN_TOGETHER})\b)[a-z\d]{6}(?![\p{L}\d]|[.,:/]\d)`,
  "iu",
);
const TOKEN = new RegExp(
  [
    String.raw`[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}|@[\p{L}\d._]{1,40}`,
    TRIP_ID.source,
    CONFIRMATION_CODE.source,
    String.raw`2morr?ow?(?!\p{L})|\d{4}-\d\d?-\d\d?(?!\d)|\d\d?-\d\d?-(?:\d\d){1,2}(?!\d)`,
    // "Na 6a" is Friday, unless it is a seat.
    String.raw`[2-6]a\.?(?=[ -]feira)|(?<=\b(?:na|pr[oó]xima|[nd]?es[st]a) )(?<!(?:sent\p{L}{1,4}|poltrona) na )[2-6]a(?![\p{L}\d])`,
    // "10.03." and the "10." of "10.-12.03."
    String.raw`(?<![$€£] ?)[0-3]?\d\.(?:(?:0[1-9]|1[0-2])\.(?![\d.])|(?=[-–]\d))`,
    String.raw`\d\d? ?(?:nd|rd|th)(?!\p{L})|[23]?1 st(?= of| to|$|[,;]| (?:${MONTH_STARTS}))`,
    String.raw`\d\d?(?:st|r?o|[º°ª])(?![\p{L}/])|\d\d?h(?:\d\d|r?s)?(?![\p{L}\d])`,
    String.raw`\d+(?:[.,:/]\d+)*|q[1-4](?!\d)`,
    String.raw`(?:r|us|u|ca?|au?)\$|(?:w/o|o/w|r/t)(?!\p{L})|[pwcs]/(?!\p{L}{3})`,
    String.raw`(?:\p{L}\.){1,2}\p{L}(?!\p{L})\.?`,
    String.raw`\p{L}[\p{L}\p{M}]*(?:['’‘´]\p{L}+)*`,
    String.raw`<[-=]{0,2}>|[-=–—]{0,2}>|[→➡➔⇒↔⇄✈👍👎$€£¥#&,.;!?()\n/–—-]`,
  ].join("|"),
  "giu",
);

const STANDS_FOR = new Map(
  Object.entries({
    "w/": "with",
    "w/o": "without",
    "o/w": "ow",
    "r/t": "rt",
    "p/": "pra",
    "c/": "com",
    "s/": "sem",
    é: "eh",
    tô: "estou",
    "2ª": "segunda",
    "3ª": "terca",
    "4ª": "quarta",
    "5ª": "quinta",
    "6ª": "sexta",
    "&": "and",
    "\n": ";",
    "!": ".",
    "–": "-",
    "—": "-",
    "👍": "yes",
    "👎": "no",
  }),
);
const ABBREVIATION =
  /^(?:st|ft|mt|sta|sto|mr|mrs|ms|dr|sra?|jan|feb|fev|mar|apr|abr|jun|jul|aug|sept?|oct|nov|dec|mon|tues?|wed|thu|thurs?|fri|intl|prox|dep|ret|ste|seg|qua|qui|sab)$/;
/** Portuguese months and weekdays that are whole words elsewhere. */
const DOUBTFUL_ABBREVIATION = /^(?:(?:de|em|\d+) (?:mai|ago|set|out|dez)|\S* (?:ter|sex|dom))$/;

/** Lower case without accents, so that "São" and "sao" are one word. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (/^[a-z0-9 ]*$/.test(lower)) return lower;
  // The state of Pará would otherwise be the word "to".
  return lower
    .replace(/\bpará(?!\p{L})/u, "parah")
    .normalize("NFKD")
    .replace(/[\p{M}'’‘´]/gu, "")
    .replace(/[øłıđß]/g, (letter) => ({ ø: "o", ł: "l", ı: "i", đ: "d" })[letter] ?? "ss");
}

/** Drops what Slack and Teams wrap around a person's words, and what the person struck out. */
export function withoutMarkup(text: string): string {
  return text
    .normalize("NFC")
    .replace(
      /^\s*(?:<at\b[^<>]{0,80}>[^<>]{0,80}<\/at>|<@\w{1,30}(?:\|[^<>]{0,80})?>|\/trip\b)/,
      "",
    )
    .replace(/<(s|del|strike)>[^<>]{0,200}<\/\1>|(?<!\S)~{1,2}[^~\s][^~\n]{0,80}~{1,2}/g, " ")
    .replace(/<(@\w{1,30})(?:\|[^<>]{0,80})?>/g, "$1")
    .replace(/<mailto:([^|<>]{1,200})(?:\|[^<>]{0,200})?>/g, "$1")
    .replace(/<(?:https?:|[#!])[^<>]{0,500}>|https?:\/\/\S+/g, " ")
    .replace(/<(?:br|\/p|\/div|\/li)\s?\/?>/gi, "\n")
    .replace(/<\/?(?:at|a|b|i|u|p|em|strong|span|div|ul|ol|li|code|pre)\b[^<>]{0,200}>/g, " ")
    .replace(/&(#?\w{2,6});/g, (_, name: string) => ENTITIES[name] ?? " ")
    .replace(/(?<!\S)#(?![Ww][Ll]-)\p{L}[\p{L}\d_-]{1,80}/gu, " ")
    .replace(/:(?:arrow_right|airplane):/g, " → ")
    .replace(/:(?:\+1|thumbsup):/g, " 👍 ")
    .replace(/(?<![\p{L}\d]):[a-z][a-z0-9_-]{1,40}:/gu, " ")
    .replace(/^([^*]+\s)\*(?=[^\s*][^*]{0,30}$)/, "$1 correction ")
    .replace(/[\u200b-\u200d\u00ad\ufeff*]/g, "");
}

function wordOf(raw: string): string {
  const known = STANDS_FOR.get(raw.toLowerCase().replace(/^(\d)a\.?$/, "$1ª"));
  if (known) return known;
  if (/>$|^[→➡➔⇒↔⇄✈]/.test(raw)) return "to";
  if (raw.includes("@")) return "@";
  if (TRIP_ID.test(raw)) return "wl";
  if (CONFIRMATION_CODE.test(raw)) return "pnr0";
  if (/^2mor/i.test(raw)) return "tomorrow";
  if (!/^\d/.test(raw)) return raw === "." ? raw : fold(raw).replace(/[. ]/g, "");
  if (/^\d+\.\d+\.$/.test(raw)) return raw;
  const [, hour, minutes = "00"] = /^(\d+)h(\d\d)?/i.exec(raw) ?? [];
  return hour ? `${hour}:${minutes}` : raw.replace(/\D+$/, "th");
}

function endsInAbbreviation(tokens: Token[]): boolean {
  const [earlier = "", last = ""] = [tokens.at(-2)?.word, tokens.at(-1)?.word];
  return ABBREVIATION.test(last) || DOUBTFUL_ABBREVIATION.test(`${earlier} ${last}`);
}

export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  let tie: Token["tie"] = null;
  for (const { 0: raw, index: start } of text.matchAll(TOKEN)) {
    const word = wordOf(raw);
    const previous = tokens.at(-1)?.word ?? "";
    if (word === "-" || word === "/") {
      const sides = (text[start - 1] ?? " ") + (text[start + 1] ?? " ");
      if (!/\s/.test(sides) && /\p{L}/u.test(sides) && !/^\d\d?th$/.test(previous)) {
        tie = word;
        continue;
      }
    }
    // An arrow or aeroplane that opens a line is a bullet or a quotation mark.
    if (word === "to" && !/^\p{L}/u.test(raw) && /^[.;]?$/.test(previous)) continue;
    const isRepeatedStop = /^[.,;]$/.test(word) && /^[.,;?]?$/.test(previous);
    if (isRepeatedStop || (word === "." && endsInAbbreviation(tokens))) continue;
    tokens.push({ word, raw, start, tie });
    tie = null;
  }
  return tokens;
}
