// /Users lists only the people whom SCIM was sent. Someone known from a file or from chat is not
// found, so the identity provider creates them, and that takes over their record.
import { setImmediate as breathe } from "node:timers/promises";
import { equalitiesIn, matches } from "../../people/scim/filter.js";
import { patched } from "../../people/scim/patch.js";
import { GROUP, USER, type Resource } from "../../people/scim/schemas.js";
import { logAction, statusAction } from "../../store/access/admin-actions.js";
import { findUsers, type StoredUser } from "../../store/scim/users.js";
import {
  locationOf,
  metaOf,
  theOne,
  write,
  type Endpoint,
  type Found,
  type Query,
  type ScimContext,
} from "./endpoint.js";
import { saveUser } from "./save-user.js";

const SCAN_ROWS = 500;

function drawn(context: ScimContext, user: StoredUser): Resource {
  const groups = user.groups.map(({ id, name }) => ({
    value: id,
    $ref: locationOf(context, GROUP, id),
    display: name,
  }));
  return { id: user.id, ...user.resource, groups, meta: metaOf(context, USER, user) };
}

async function find(context: ScimContext, { filter, skip, take }: Query): Promise<Found> {
  const {
    database: { prisma: db },
    cipher,
  } = context;
  if (!filter) {
    const page = await findUsers(db, cipher, {}, { skip, take });
    return {
      total: await db.scimUser.count(),
      resources: page.map((user) => drawn(context, user)),
    };
  }
  const equal = equalitiesIn(filter);
  const workEmail =
    equal["emails[].type"]?.toLowerCase() === "work" ? equal["emails[].value"] : undefined;
  const keys = {
    id: equal["id"],
    userName: equal["userName"],
    externalId: equal["externalId"],
    workEmail,
  };
  const isIndexed = Object.values(keys).some((key) => key !== undefined);
  const found: Found = { total: 0, resources: [] };
  // The rest is sealed, so any other filter opens every user.
  for (let afterId = ""; ; await breathe()) {
    const page = await findUsers(db, cipher, keys, isIndexed ? {} : { afterId, take: SCAN_ROWS });
    for (const user of page.map((it) => drawn(context, it)).filter((it) => matches(it, filter)))
      if (++found.total > skip && found.resources.length < take) found.resources.push(user);
    if (isIndexed || page.length < SCAN_ROWS) return found;
    afterId = page.at(-1)?.id ?? "";
  }
}

export const users: Endpoint = {
  type: USER,
  find,
  async get(context, id) {
    return drawn(
      context,
      theOne(USER, await findUsers(context.database.prisma, context.cipher, { id })),
    );
  },
  async create(context, edits) {
    const resource = { active: true, ...patched(USER, {}, edits) };
    return (await write(context, (tx) => saveUser(context, tx, resource))).id;
  },
  async update(context, id, edits, isWhole) {
    await write(context, async (tx) => {
      const stored = theOne(USER, await findUsers(tx, context.cipher, { id }));
      // Leaving `active` out neither dismisses someone nor brings them back.
      const start = isWhole ? { active: stored.resource["active"] } : stored.resource;
      return saveUser(context, tx, patched(USER, start, edits), stored);
    });
  },
  /** The person stays, as a leaver, for the sake of their trips. */
  async remove(context, id) {
    await write(context, async (tx) => {
      const where = { id: theOne(USER, await findUsers(tx, context.cipher, { id })).id };
      await tx.scimUser.delete({ where });
      if ((await tx.person.count({ where: { ...where, active: true } })) > 0)
        await logAction(tx, context.actor, statusAction(where.id, false), context.nowMs());
      await tx.person.update({ where, data: { active: false, groups: [] } });
      return { ...where, urgency: "now" };
    });
  },
};
