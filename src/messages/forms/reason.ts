// The traveller's reason, and the approver's comment.
import type { Field, Form } from "../view.js";
import type { Formatter } from "../formatter.js";

export const MAX_REASON_CHARS = 1000;

const freeText = { kind: "text", multiline: true, maxLength: MAX_REASON_CHARS } as const;

export function reasonForm(intro: string, { forms: words }: Formatter): Form {
  return {
    title: words.reasonTitle,
    intro,
    fields: [{ ...freeText, name: "reason", label: words.reason, hint: words.reasonHint }],
    submitLabel: words.sendReason,
    closeLabel: words.close,
  };
}

export function declineForm(format: Formatter): Form {
  const words = format.approval;
  return {
    title: words.declineTitle,
    fields: [{ ...freeText, name: "comment", label: words.comment, optional: true }],
    submitLabel: words.decline,
    closeLabel: format.forms.close,
  };
}

/** A form with one thing to fill in. */
export function shortForm(title: string, field: Field, format: Formatter, intro?: string): Form {
  return {
    title,
    intro,
    fields: [field],
    submitLabel: format.waiting.send,
    closeLabel: format.forms.close,
  };
}

export function wordsField(name: string, label: string): Field {
  return { ...freeText, name, label };
}
