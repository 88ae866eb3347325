import { linesView } from "../../messages/views/replies.js";
import type { Engine } from "../../engine/engine.js";
import type { Member } from "../../delivery/accounts.js";
import type { Receipt } from "../../store/messages/inbox.js";
import type { Errors } from "../../messages/forms/values.js";
import type { ClickAnswer } from "../../delivery/channel.js";
import type { Form } from "../../messages/view.js";
import type { Formatter } from "../../messages/formatter.js";

/** A click by a known member. `values` is null until a form has been filled in. */
export type Click = {
  engine: Engine;
  member: Member;
  format: Formatter;
  receipt: Receipt;
  action: string;
  values: Record<string, string> | null;
};

export function askFor({ action, format }: Click, form: Form): ClickAnswer {
  return { kind: "form", form, action, note: format.replies.done, view: null };
}

export function invalid({ format }: Click, errors: Errors): ClickAnswer {
  return { kind: "invalid", errors, note: format.forms.notSaved };
}

export function refused(note: string): ClickAnswer {
  return { kind: "refused", note };
}

export function accepted(note: string): ClickAnswer {
  return { kind: "accepted", note, view: null };
}

export function repeated({ format }: Click): ClickAnswer {
  return accepted(format.replies.already);
}

/** A form that was a card of its own gives way to a line, so that what was typed is not left on show. */
export function formTaken({ format }: Click, note: string): ClickAnswer {
  return { kind: "accepted", note, view: linesView([note], format) };
}
