// /Groups. A group's name is what a policy calls it.
import { randomUUID } from "node:crypto";
import type { Edit } from "../../people/scim/edits.js";
import { ScimError } from "../../people/scim/errors.js";
import { comparisonsIn, equalitiesIn, matches, type Condition } from "../../people/scim/filter.js";
import { isAboutMembers, memberChangeIn } from "../../people/scim/members.js";
import { patched } from "../../people/scim/patch.js";
import { GROUP, USER, type Resource } from "../../people/scim/schemas.js";
import { isSelected, type Selection } from "../../people/scim/selection.js";
import type { Queryable } from "../../store/db/database.js";
import {
  changeMembers,
  dropName,
  findGroups,
  membersOf,
  renameForMembers,
  strangersAmong,
  type StoredGroup,
} from "../../store/scim/groups.js";
import {
  locationOf,
  metaOf,
  theOne,
  write,
  type Endpoint,
  type Found,
  type Query,
  type ScimContext,
  type Urgency,
} from "./endpoint.js";

function attributesOf({ name, externalId }: StoredGroup): Resource {
  return { displayName: name, ...(externalId !== null && { externalId }) };
}

/** With all its members, or only those `among` these ids. */
async function drawn(
  context: ScimContext,
  group: StoredGroup,
  among?: string[],
): Promise<Resource> {
  const ids = among?.length === 0 ? [] : await membersOf(context.database.prisma, group.id, among);
  const members = ids.map((id) => ({
    value: id,
    $ref: locationOf(context, USER, id),
    type: "User",
  }));
  return {
    id: group.id,
    ...attributesOf(group),
    ...(members.length > 0 && { members }),
    meta: metaOf(context, GROUP, group),
  };
}

function shown(context: ScimContext, group: StoredGroup, selection: Selection): Promise<Resource> {
  return drawn(context, group, isSelected(GROUP, "members", selection) ? undefined : []);
}

/** The only members that a filter can depend on. Undefined if it takes them all to tell. */
function membersNamedIn(filter: Condition): string[] | undefined {
  const about = comparisonsIn(filter).filter(({ name }) => name.startsWith("members"));
  const ids = about.flatMap(({ name, op, value }) =>
    op === "eq" && name === "members.value" && typeof value === "string" ? value : [],
  );
  if (ids.length === about.length) return ids;
  const id = equalitiesIn(filter)["members[].value"];
  return id !== undefined && about.length === 1 ? [id] : undefined;
}

async function find(
  context: ScimContext,
  { filter, skip, take, ...selection }: Query,
): Promise<Found> {
  const { id, displayName: name, externalId } = filter ? equalitiesIn(filter) : {};
  const matching: StoredGroup[] = [];
  for (const group of await findGroups(context.database.prisma, { id, name, externalId }))
    if (!filter || matches(await drawn(context, group, membersNamedIn(filter)), filter))
      matching.push(group);
  const resources: Resource[] = [];
  for (const group of matching.slice(skip, skip + take))
    resources.push(await shown(context, group, selection));
  return { total: matching.length, resources };
}

async function save(
  { nowMs }: ScimContext,
  tx: Queryable,
  edits: Edit[],
  { stored, isWhole }: { stored?: StoredGroup; isWhole: boolean },
): Promise<{ id: string; urgency: Urgency }> {
  const start = stored && !isWhole ? attributesOf(stored) : {};
  const resource = patched(
    GROUP,
    start,
    edits.filter((edit) => !isAboutMembers(edit)),
  );
  const [id, name] = [stored?.id ?? randomUUID(), String(resource["displayName"])];
  const externalId = typeof resource["externalId"] === "string" ? resource["externalId"] : null;
  const change = memberChangeIn(edits);
  const strangers = change.added.size > 0 ? await strangersAmong(tx, change.added) : [];
  if (strangers.length > 0) {
    const message = `There is no user with the id ${strangers.map((it) => it.slice(0, 100)).join(" or ")}. Provision each member first.`;
    throw new ScimError("invalidValue", message);
  }

  const modifiedAt = new Date(nowMs());
  const data = { name, nameKey: name.toLowerCase(), externalId, modifiedAt };
  let touched = 0;
  if (name !== stored?.name) {
    if ((await findGroups(tx, { name })).some((other) => other.id !== id))
      throw new ScimError(
        "uniqueness",
        "Another group has this displayName. Capitals make no difference.",
      );
    touched += await dropName(tx, name);
    if (stored) touched += await renameForMembers(tx, stored, name);
  }
  if (!stored) await tx.scimGroup.createMany({ data: { id, createdAt: modifiedAt, ...data } });
  touched += await changeMembers(
    tx,
    { id, name },
    { ...change, isWholeList: isWhole || change.isWholeList },
  );
  if (stored && (touched > 0 || name !== stored.name || externalId !== stored.externalId))
    await tx.scimGroup.updateMany({ where: { id }, data });
  return { id, urgency: touched > 0 ? "soon" : null };
}

export const groups: Endpoint = {
  type: GROUP,
  find,
  async get(context, id, selection) {
    return shown(
      context,
      theOne(GROUP, await findGroups(context.database.prisma, { id })),
      selection,
    );
  },
  async create(context, edits) {
    return (await write(context, (tx) => save(context, tx, edits, { isWhole: true }))).id;
  },
  async update(context, id, edits, isWhole) {
    await write(context, async (tx) =>
      save(context, tx, edits, { stored: theOne(GROUP, await findGroups(tx, { id })), isWhole }),
    );
  },
  async remove(context, id) {
    await write(context, async (tx) => {
      const group = theOne(GROUP, await findGroups(tx, { id }));
      await tx.scimGroup.delete({ where: { id: group.id } });
      return { id, urgency: (await dropName(tx, group.name)) > 0 ? "soon" : null };
    });
  },
};
