// An admin at the page on which a trip is changed for its traveller, over HTTP.
import { expect } from "vitest";
import type { PressResult } from "../../src/admin/trips/change/press.js";
import type { ChangeView } from "../../src/admin/trips/change/view.js";
import { buttonsOf } from "../../src/messages/fitting.js";
import type { Office } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";
import type { Visitor } from "./visitor.js";

const A_DAY_LATER = { depart: "2027-03-11", back: "2027-03-13" };

export async function changeFor(office: Office, admin: Visitor, person: ChatPerson) {
  const { id } = await office.tripOf(person);
  const path = `/trips/${id}/change`;
  const look = async () => {
    await office.settled();
    const view = await admin.get<ChangeView>(path);
    const buttons = view.blocks.flatMap(buttonsOf);
    return { ...view, buttons, text: JSON.stringify(view.blocks) };
  };
  /** What the page would send for that button. A form keeps whatever it was filled in with. */
  const pressOf = async (label: RegExp, given?: Record<string, string>) => {
    const { round, buttons, text } = await look();
    const action = buttons.find((one) => label.test(one.label))?.action;
    expect(action, `${String(label)} in ${text}`).toBeDefined();
    if (!given) return { round, action };
    const opened = await admin.post<PressResult>(path, { round, action });
    const fields = opened.kind === "form" ? opened.form.fields : [];
    const initial = Object.fromEntries(
      fields.map(({ name, initial: value }) => [name, value ?? ""]),
    );
    return { round, action, values: { ...initial, ...given } };
  };
  const press = async (label: RegExp, given?: Record<string, string>) => {
    const result = await admin.post<PressResult>(path, await pressOf(label, given));
    await office.settled();
    return result;
  };
  return {
    id,
    path,
    look,
    pressOf,
    press,
    ledger: async () => (await office.ledgerOf(person)).orders,
    async toReview() {
      await press(/^Change dates/, A_DAY_LATER);
      await press(/^Book/);
    },
    async toApprover() {
      await press(/^Change dates/, { cabin: "business" });
      if (!(await look()).buttons.some(({ label }) => label.startsWith("Request approval")))
        await press(/^Request an exception/);
      await press(/^Request approval/);
      await press(/^Confirm/, { reason: "She has hurt her back" });
    },
  };
}
