import { encode, type Action } from "../actions.js";
import type { Block, Button, LinkButton, Tone } from "../view.js";
import type { Formatter } from "../formatter.js";

/** A view without its heading and footer. `lead` is the line that a notification would show. */
export type Body = { lead: string; blocks: Block[] };

export type Fact = { label: string; value: string };

type Maybe<Value> = Value | false | null | undefined | "";

export function present<Value>(...values: Maybe<Value>[]): Value[] {
  return values.filter((value): value is Value => Boolean(value));
}

export function text(words: string, tone?: Tone): Block {
  return { kind: "text", text: words, tone };
}

export function button(
  label: string,
  action: Action,
  extra: Pick<Button, "style" | "form"> = {},
): Button {
  return { label, action: encode(action), ...extra };
}

export function row(...buttons: Maybe<Button | LinkButton>[]): Block[] {
  const shown = present(...buttons);
  return shown.length > 0 ? [{ kind: "buttons", buttons: shown }] : [];
}

/** The footer. It is on every message, so that the first one anybody gets says what Wayleave is. */
export function foot(format: Formatter, about: { tripId?: string; sandbox?: boolean } = {}): Block {
  const { assistant, sandbox } = format.progress;
  return text(present(assistant, about.sandbox && sandbox, about.tripId).join(" "), "subtle");
}
