import { linesView } from "../views/replies.js";
import type { Desk } from "../../desk/desk.js";
import type { Member } from "../../desk/people.js";
import type { Receipt } from "../../store/inbound.js";
import type { Errors } from "../forms/values.js";
import type { ClickAnswer } from "../platform.js";
import type { Form } from "../view.js";
import type { Voice } from "../voice.js";

/** A click by a known member. `values` is null until a form has been filled in. */
export type Click = {
  desk: Desk;
  member: Member;
  voice: Voice;
  receipt: Receipt;
  action: string;
  values: Record<string, string> | null;
};

export function askFor({ action, voice }: Click, form: Form): ClickAnswer {
  return { kind: "form", form, action, note: voice.replies.done, view: null };
}

export function invalid({ voice }: Click, errors: Errors): ClickAnswer {
  return { kind: "invalid", errors, note: voice.forms.notSaved };
}

export function refused(note: string): ClickAnswer {
  return { kind: "refused", note };
}

export function accepted(note: string): ClickAnswer {
  return { kind: "accepted", note, view: null };
}

export function repeated({ voice }: Click): ClickAnswer {
  return accepted(voice.replies.already);
}

/** A form that was a card of its own gives way to a line, so that what was typed is not left on show. */
export function formTaken({ voice }: Click, note: string): ClickAnswer {
  return { kind: "accepted", note, view: linesView([note], voice) };
}
