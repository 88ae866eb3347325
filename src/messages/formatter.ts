// One reader's language, and their way of writing dates, times and money.
import { agencyWords } from "./wording/agency.js";
import { bookingWords } from "./wording/booking.js";
import { personalWords } from "./wording/personal.js";
import { waitingWords } from "./wording/waiting.js";
import { languageAt, localeAt, type LocaleSettings } from "../people/account.js";
import { isTimeZone, type LocalDate, type LocalTime } from "../travel/dates.js";
import { languageOf, type Language } from "../travel/language.js";
import { formatMoney, totals, type Money } from "../travel/money.js";
import { approvalWords } from "./wording/approval.js";
import { formWords } from "./wording/forms.js";
import { offerWords } from "./wording/offers.js";
import { progressWords } from "./wording/progress.js";
import { recoveryWords } from "./wording/recovery.js";
import { replyWords } from "./wording/replies.js";
import { requestWords } from "./wording/request.js";
import { supplierWords } from "./wording/suppliers.js";
import { memoize } from "../travel/memoize.js";

export type Formatter = {
  language: Language;
  locale: string;
  timeZone: string;
  offers: (typeof offerWords)[Language];
  request: (typeof requestWords)[Language];
  progress: (typeof progressWords)[Language];
  approval: (typeof approvalWords)[Language];
  replies: (typeof replyWords)[Language];
  forms: (typeof formWords)[Language];
  waiting: (typeof waitingWords)[Language];
  booking: (typeof bookingWords)[Language];
  agency: (typeof agencyWords)[Language];
  personal: (typeof personalWords)[Language];
  suppliers: (typeof supplierWords)[Language];
  recovery: (typeof recoveryWords)[Language];

  /** Always with its weekday, which is how people notice a wrong date. */
  day(date: LocalDate, withYear?: boolean): string;
  clock(time: LocalTime): string;
  /** In the reader's time zone unless another is given, and saying which. */
  moment(instantMs: number, timeZone?: string): string;
  /** One sum for each currency. */
  money(...amounts: Money[]): string;
};

export function formatterFor(
  account: LocaleSettings & { timeZone: string | null },
  fallbackZone: string | null = null,
): Formatter {
  return formatterIn(languageAt(account), localeAt(account), account.timeZone ?? fallbackZone);
}

export function formatterIn(
  language: Language,
  preferred: string | null = null,
  zone: string | null = null,
): Formatter {
  const locale = localeFor(language, preferred);
  const readersZone = zone && isTimeZone(zone) ? zone : "UTC";
  const format = (instantMs: number, options: Intl.DateTimeFormatOptions): string =>
    dateFormatFor(locale, { timeZone: "UTC", ...options })
      .format(instantMs)
      .replaceAll("\u202f", " ");
  const dayParts = { weekday: "short", day: "numeric", month: "short" } as const;
  const clockParts = { timeStyle: "short" } as const;
  return {
    language,
    locale,
    timeZone: readersZone,
    offers: offerWords[language],
    request: requestWords[language],
    progress: progressWords[language],
    approval: approvalWords[language],
    replies: replyWords[language],
    forms: formWords[language],
    waiting: waitingWords[language],
    booking: bookingWords[language],
    agency: agencyWords[language],
    personal: personalWords[language],
    suppliers: supplierWords[language],
    recovery: recoveryWords[language],

    day: (date, withYear) =>
      format(Date.parse(date), withYear ? { ...dayParts, year: "numeric" } : dayParts),
    clock: (time) => format(Date.parse(`${time}Z`), clockParts),
    moment: (instantMs, timeZone = readersZone) =>
      format(instantMs, {
        ...dayParts,
        hour: "numeric",
        minute: "2-digit",
        timeZone,
        timeZoneName: "short",
      }),
    money: (...amounts) =>
      totals(amounts)
        .map((sum) => formatMoney(sum, locale))
        .join(" + "),
  };
}

/** A French locale must not put French weekdays into an English card. */
function localeFor(language: Language, preferred: string | null): string {
  const fallback = language === "en" ? "en-US" : language;
  if (
    !preferred?.toLowerCase().startsWith(language.slice(0, 2)) ||
    languageOf(preferred) !== language
  )
    return fallback;
  try {
    return Intl.getCanonicalLocales(preferred.replaceAll("_", "-"))[0] ?? fallback;
  } catch {
    return fallback;
  }
}

// Building a formatter costs a hundred times as much as using one.
const dateFormatFor = memoize(
  (locale: string, options: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat(locale, options),
  (...args) => JSON.stringify(args),
);
