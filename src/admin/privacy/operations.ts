// Gives a person their data, or erases them, by the address that an admin typed.
import { z } from "zod";
import { erasePerson, findPerson } from "./erasure.js";
import { operation } from "../operation.js";
import { ownData } from "./own-data.js";
import { inert } from "../plain-text.js";
import { Refusal } from "../refusal.js";

const byEmail = z.object({ email: z.string() });

export const exportPersonalData = operation(byEmail, async (context, { email }) => {
  const person = await findPerson(context.database.prisma, email);
  if (!person) throw nobody(email);
  return ownData(context, person);
});

export const erasePersonalData = operation(
  byEmail.extend({ dryRun: z.boolean() }),
  async (context, { email, dryRun }) => {
    const result = await erasePerson(context, email, { dryRun });
    if (result.kind === "unknown") throw nobody(email);
    if (result.kind === "unfinished") {
      throw new Refusal(
        "unfinished_trips",
        `Nothing was erased: they travel on, arrange or must approve ${result.trips.join(", ")}. Try again once each has ended, been cancelled or passed to another approver.`,
      );
    }
    const { kind: _erased, ...report } = result;
    return { dryRun, ...report };
  },
);

function nobody(email: string): Refusal {
  return new Refusal(
    "no_such_person",
    `Wayleave knows nobody as "${inert(email)}". "wayleave people list" gives the addresses.`,
  );
}
