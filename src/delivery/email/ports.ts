// The two directions between Wayleave and someone who is reached by email. A message goes out once
// and is never edited. Its link opens a page, which is drawn afresh and takes the presses.
import { z } from "zod";
import type { LinkButton, View } from "../../messages/view.js";
import type { Address } from "../../people/account.js";
import type { Language } from "../../travel/language.js";
import type { ClickAnswer, Posted, Reply } from "../channel.js";

export type Email = {
  to: { name: string; address: string };
  /** Its buttons are left out: only the page has any. */
  view: View;
  link: LinkButton | null;
  language: Language;
  /** What sending the previous message on this subject returned, so that the two share a thread. */
  follows?: Address;
};

/** One request, a guest's trip, or one question "Are you safe?". */
const subjectSchema = z.union([
  /** `approval` is left out for a guest. */
  z.object({ trip: z.string(), approval: z.int().optional() }),
  z.object({ check: z.string() }),
]);
export type Subject = z.infer<typeof subjectSchema>;

/** All that a link lets its holder see and do, as the person that it was sent to. */
export const grantSchema = z
  .object({
    pageOf: z.string(),
    /** Changes with their address and when a guest's link is replaced, which ends the earlier links. */
    mailbox: z.number(),
  })
  .and(subjectSchema);
export type Grant = z.infer<typeof grantSchema>;

export type Mailer = {
  /** Tries once. The payload that it returns has no link, since auditors can read it. */
  send(email: Email): Promise<Reply<Posted>>;
  linkTo(grant: Grant, untilMs: number): string;
};

/** While `isBusy`, it is about to change with no help from its reader. */
export type Page = { view: View; language: Language; isBusy: boolean };

export type PagePress = { key: string; action: string; values: Record<string, string> | null };

/** `pass` is the secret in a link. Both answer null if it has expired or been revoked. */
export type Pages = {
  /** Changes nothing, so a mail scanner may follow every link. */
  open(pass: string): Promise<Page | null>;
  press(pass: string, press: PagePress): Promise<ClickAnswer | null>;
};
