// Stores a SCIM user as sent, and brings the person whom it describes into line.
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { LEFT_BY_PROVIDER } from "../../people/edits/fields.js";
import { isGuest, NO_LONGER_A_GUEST } from "../../people/guests.js";
import { ScimError } from "../../people/scim/errors.js";
import { alreadyKnown, refuseSuccessor, settleAddresses } from "../../people/scim/identity.js";
import { columnsAfter, detailsAfter, profileOf } from "../../people/scim/profile.js";
import type { Resource } from "../../people/scim/schemas.js";
import type { Queryable } from "../../store/db/database.js";
import { logAction, statusAction } from "../../store/access/admin-actions.js";
import { listedSchema } from "../../store/people/people.js";
import { notProvisioned } from "../../store/scim/groups.js";
import { idsAbove, linkManagers } from "../../store/scim/managers.js";
import { peopleAround, type StoredUser } from "../../store/scim/users.js";
import type { ScimContext, Urgency } from "./endpoint.js";

export async function saveUser(
  { cipher, nowMs, actor, privileged }: ScimContext,
  tx: Queryable,
  resource: Resource,
  stored?: StoredUser,
): Promise<{ id: string; urgency: Urgency }> {
  if (stored && isDeepStrictEqual(resource, stored.resource))
    return { id: stored.id, urgency: null };
  const [now, before] = [profileOf(resource), stored && profileOf(stored.resource)];
  const { userName, externalId, workEmails } = now;
  if (userName !== before?.userName && (await tx.scimUser.count({ where: { userName } })) > 0)
    throw new ScimError(
      "uniqueness",
      "Another user has this userName. Capitals make no difference.",
    );

  const people = await peopleAround(tx, now, stored?.id);
  const person = stored ? people.find(({ id }) => id === stored.id) : alreadyKnown(now, people);
  if (person && before) refuseSuccessor(person, now, before);
  const id = person?.id ?? randomUUID();
  const active = now.active ?? person?.active ?? true;
  const others = people.filter((one) => one !== person);
  const { yielded, ...addresses } = settleAddresses({
    id,
    person,
    now,
    before,
    active,
    others,
    privileged,
  });
  for (const { id: personId, isSame, ...data } of yielded) {
    await tx.person.update({ where: { id: personId }, data });
    if (isSame) await tx.account.updateMany({ where: { personId }, data: { personId: id } });
  }

  const hasNewManager = now.manager !== before?.manager;
  // One of them may be waiting for this person to leave the line that made their manager a cycle.
  const formerLine = hasNewManager && person?.managerId ? await idsAbove(tx, id) : [];
  const listed = person?.listed ? listedSchema.parse(cipher.open(person.listed)) : {};
  const data = {
    ...(person && !stored && { groups: await notProvisioned(tx, person.groups) }),
    ...(person && isGuest(person) && NO_LONGER_A_GUEST),
    ...addresses,
    ...columnsAfter(now, before),
    ...(hasNewManager && { managerId: null }),
    name: now.name ?? (person && person.name !== person.email ? person.name : addresses.email),
    listed: cipher.seal(detailsAfter(listed, now, before)),
    active,
    inDirectory: true,
    provisioned: true,
  };
  const modifiedAt = new Date(nowMs());
  const lostEmail = person && person.email !== addresses.email ? [person.email] : [];
  const user = {
    userName,
    externalId,
    workEmails: [...new Set([...(stored?.knownEmails ?? []), ...workEmails, ...lostEmail])],
    modifiedAt,
    resource: cipher.seal(resource),
    ...(hasNewManager && { awaitedManager: now.manager ?? null }),
  };
  if (person) await tx.person.updateMany({ where: { id }, data });
  else await tx.person.createMany({ data: { id, ...data } });
  if (stored) await tx.scimUser.update({ where: { id }, data: user, select: { id: true } });
  else await tx.scimUser.createMany({ data: { id, createdAt: modifiedAt, ...user } });
  if (person && !stored)
    await tx.personEdit.deleteMany({
      where: { personId: id, field: { notIn: [...LEFT_BY_PROVIDER] } },
    });
  if (person && person.active !== active)
    await logAction(tx, actor, statusAction(id, active), nowMs());

  const names = [
    id,
    userName,
    resource["userName"],
    externalId,
    now.columns.employeeId,
    addresses.email,
    ...addresses.aliases,
  ].filter((name) => typeof name === "string");
  const linked = await linkManagers(tx, { ids: [id, ...formerLine], names });

  if (person?.active && !active) return { id, urgency: "now" };
  const hasMoved =
    person &&
    (!stored || hasNewManager || person.active !== active || person.email !== addresses.email);
  return {
    id,
    urgency: hasMoved || yielded.length > 0 || linked.some((it) => it !== id) ? "soon" : null,
  };
}
