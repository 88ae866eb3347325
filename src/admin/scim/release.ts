// Hands people back from the identity provider to the people file.
import { z } from "zod";
import { saveLastImport } from "../../store/people/edits.js";
import { personByEmail } from "../../store/people/people.js";
import { inTurn } from "../../store/scim/lock.js";
import { operation } from "../operation.js";
import { inert } from "../plain-text.js";
import { Refusal } from "../refusal.js";

/** They stay as they are, until an import lists or lacks them. A null email means everyone. */
export const releasePeople = operation(
  z.object({ email: z.string().nullable() }),
  ({ database }, { email }) =>
    inTurn(database, async (tx) => {
      const person = email === null ? null : await personByEmail(tx, [email.trim().toLowerCase()]);
      if (email !== null && !person?.provisioned) {
        const message = `No identity provider manages "${inert(email)}". "wayleave people list --all" gives the addresses.`;
        throw new Refusal("not_provisioned", message);
      }
      const where = person ? { id: person.id } : {};
      if (!person) await tx.scimGroup.deleteMany();
      await tx.scimUser.deleteMany({ where });
      // The last import passed them over, so it cannot say what the next will do to them.
      if ((await tx.person.count({ where: { ...where, provisioned: true, active: true } })) > 0)
        await saveLastImport(tx, null);
      const { count } = await tx.person.updateMany({
        where: { ...where, provisioned: true },
        data: { provisioned: false },
      });
      return { released: count };
    }),
);
