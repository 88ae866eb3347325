// What the next import will do to a person, if its file is like the last one.
import { LEFT_BY_PROVIDER } from "../../../../people/edits/fields.js";
import type { PersonPage, TextField } from "../../../people/person.js";
import { instant } from "../../words.js";

/** `warns` when something that the admin did, or is about to do, would be undone. */
export type Outlook = { text: string; warns: boolean };

const says = (text: string): Outlook => ({ text, warns: false });
const warns = (text: string): Outlook => ({ text, warns: true });

export function isProviders({ provisioned }: PersonPage, field: TextField): boolean {
  return provisioned && !LEFT_BY_PROVIDER.includes(field);
}

/** `typed` is what the field holds now, saved or not. */
export function fieldOutlook(person: PersonPage, field: TextField, typed: string): Outlook | null {
  const { value, isImported, edit } = person.fields[field];
  if (isProviders(person, field)) return says("Change this in your identity provider.");
  if (person.provisioned) return says("This stays, unless your identity provider sends it.");
  const edited = edit && typed === value ? `Edited on ${instant(edit.at)}. ` : "";
  if (!person.lastImport || !person.active) return edited ? says(edited) : null;
  if (!isImported) return says(`${edited}The next import leaves this alone.`);
  if (!person.lastImport.listedThem) return says(`${edited}A file that lists them will set this.`);
  const inFile = edit?.was ?? value;
  if (typed === inFile) return says("From the HR file.");
  const undoes = inFile === "" ? "erase this" : `put back “${inFile}”`;
  return warns(`${edited}The next import will ${undoes}, unless HR changes it too.`);
}

/** Of the person as a whole, were they active or not. */
export function personOutlook(person: PersonPage, active: boolean): Outlook {
  const { provisioned, lastImport, fields } = person;
  if (provisioned)
    return says(
      "Your identity provider, such as Okta or Entra, manages them. No import changes them.",
    );
  if (!lastImport) {
    return says(
      active
        ? "No HR import is on record. A file overwrites each field that it has a column for, and deactivates whoever it lacks."
        : "No HR import is on record. A file that lists them as working here brings them back.",
    );
  }
  const last = `The last HR import, on ${instant(lastImport.at)},`;
  if (!lastImport.listedThem) {
    const text = `${last} did not list them as working here.`;
    return active
      ? warns(`${text} The next will deactivate them, unless HR adds them to the file.`)
      : says(`${text} A file that does brings them back.`);
  }
  if (!fields.active.isImported)
    return says(`${last} listed them with no email. A file like it leaves them as they are.`);
  return active
    ? says(`${last} listed them. Each field says what a file like that one will do.`)
    : warns(
        `${last} listed them. The next will bring them back, unless HR marks them as a leaver.`,
      );
}
