import type { Absence } from "../../people/person.js";
import { addDays, instantMsOf, localDateAt } from "../../travel/dates.js";
import type { Form } from "../view.js";
import type { Formatter } from "../formatter.js";
import { checkValues, type Parsed } from "./values.js";

export function awayForm(format: Formatter, nowMs: number): Form {
  const words = format.personal;
  return {
    title: words.awayTitle,
    intro: words.awayIntro,
    fields: [
      {
        kind: "date",
        name: "from",
        label: words.from,
        initial: localDateAt(nowMs, format.timeZone),
      },
      { kind: "date", name: "until", label: words.until },
      {
        kind: "text",
        name: "delegate",
        label: words.delegate,
        hint: words.delegateHint,
        maxLength: 100,
        optional: true,
      },
    ],
    submitLabel: format.agency.save,
    closeLabel: format.forms.close,
  };
}

/** `colleagues` are the people whose name matches what was typed as the delegate. */
export function readAway(
  given: Record<string, string>,
  {
    personId,
    colleagues,
    nowMs,
  }: { personId: string; colleagues: { id: string }[]; nowMs: number },
  format: Formatter,
): Parsed<Absence> {
  const words = format.personal;
  const { values, errors } = checkValues(awayForm(format, nowMs), given, format);
  const { from, until } = values;
  if (until && until < localDateAt(nowMs, format.timeZone))
    errors.until = format.forms.past(words.until);
  else if (from && until && until < from) errors.until = format.forms.beforeDeparture(words.until);
  const [delegate, namesake] = values.delegate ? colleagues : [];
  if (values.delegate && !delegate) errors.delegate = words.unknownDelegate;
  else if (namesake) errors.delegate = words.whichDelegate;
  else if (delegate?.id === personId) errors.delegate = words.ownDelegate;
  if (!from || !until || Object.keys(errors).length > 0) return { errors };
  const startOf = (date: string): number => instantMsOf(`${date}T00:00`, format.timeZone);
  return {
    value: {
      fromMs: startOf(from),
      untilMs: startOf(addDays(until, 1)),
      delegateId: delegate?.id ?? null,
    },
  };
}
