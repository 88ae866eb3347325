// The steps that many stories begin with.
import type { ChatPerson, ShownMessage } from "./stand-ins.js";
import { eventually } from "./stand-ins/person.js";

export const FLIGHT = "ORD to SFO March 10 to 12, no hotel";
export const FLIGHT_AND_HOTEL = "Chicago O'Hare to San Francisco March 10 to 12, with a hotel";
export const REASON = "Red-eye before a board meeting";

export function labels({ buttons }: ShownMessage): string[] {
  return buttons.map(({ label }) => label);
}

export function last(person: ChatPerson): ShownMessage {
  return person.messages().at(-1)!;
}

export async function ask(
  person: ChatPerson,
  request: string,
  expected: RegExp | string = /within policy/,
) {
  const after = person.messages().at(-1);
  await person.say(request);
  return person.waitFor(expected, { after });
}

/** Up to the review, with nothing confirmed. */
export async function choose(person: ChatPerson, request = FLIGHT): Promise<ShownMessage> {
  const flights = await ask(person, request, /Flights within policy/);
  await person.click(/^Book/, { on: flights });
  if (request.includes("with a hotel") && !flights.text.includes("The best flight and hotel"))
    await person.click(/^Book/, { on: await person.waitFor(/Hotels within policy/) });
  return person.waitFor(/Check this, then confirm/);
}

export async function book(person: ChatPerson, request = FLIGHT): Promise<void> {
  await person.click(/^Confirm/, { on: await choose(person, request) });
}

/** Up to the request for a reason. */
export async function chooseException(person: ChatPerson, request = FLIGHT): Promise<ShownMessage> {
  await person.click(/^Request an exception/, {
    on: await ask(person, request, /Flights within policy/),
  });
  await person.click(/^Request approval/, {
    on: await person.waitFor(/Flights that need approval/),
    leaveOpen: true,
  });
  if (request.includes("with a hotel")) {
    await person.click(/^Book/, {
      on: await person.waitFor(/Hotels within policy/),
      leaveOpen: true,
    });
  }
  return person.waitFor(/This needs a reason/);
}

export async function requestException(
  person: ChatPerson,
  request = FLIGHT,
  reason = REASON,
): Promise<void> {
  await person.click(/^Confirm/, {
    on: await chooseException(person, request),
    values: { reason },
  });
}

/** Presses a button that shows another page or view of a list, and waits for it. */
export async function browse(
  person: ChatPerson,
  list: ShownMessage,
  label: RegExp,
  nth = 0,
): Promise<ShownMessage> {
  const now = () => person.messages().find(({ id }) => id === list.id)!;
  const before = now().text;
  await person.click(label, { on: list, nth });
  const changed = () => (now().text === before ? null : now());
  return eventually(changed, `what ${String(label)} shows`, () => person.messages());
}

/** The text of each numbered option. */
export function rowsOf({ text }: ShownMessage): string[] {
  return text.split(/\n\d+\. /).slice(1);
}

/** Presses Book on the first option whose description matches, on any page or among any other fares. */
export async function bookOption(
  person: ChatPerson,
  list: ShownMessage,
  described: RegExp,
): Promise<void> {
  const books = async (page: ShownMessage): Promise<boolean> => {
    const nth = rowsOf(page).findIndex((row) => described.test(row));
    if (nth >= 0) await person.click(/^Book$/, { on: page, nth });
    return nth >= 0;
  };
  const otherFares = /^Other (fares|rates)/;
  for (let page = list; ; page = await browse(person, page, /^More options/)) {
    if (await books(page)) return;
    for (const nth of labels(page)
      .filter((label) => otherFares.test(label))
      .keys())
      if (await books(await browse(person, page, otherFares, nth))) return;
    if (!labels(page).includes("More options"))
      throw new Error(`No option matches ${String(described)} in:\n${list.text}`);
  }
}

/** Presses Cancel on a waiting request, and confirms. */
export async function withdraw(person: ChatPerson): Promise<void> {
  await person.click(/^Cancel request/, { on: await person.waitFor(/Waiting for approval/) });
  await person.click(/^Confirm cancelling/, { on: await person.waitFor(/Cancel your request/) });
}
