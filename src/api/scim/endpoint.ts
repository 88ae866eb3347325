// What /Users and /Groups have in common.
import type { Edit } from "../../people/scim/edits.js";
import { ScimError } from "../../people/scim/errors.js";
import type { Condition } from "../../people/scim/filter.js";
import type { Privileged } from "../../people/scim/identity.js";
import type { Resource, ResourceType } from "../../people/scim/schemas.js";
import type { Selection } from "../../people/scim/selection.js";
import type { Queryable } from "../../store/db/database.js";
import { followUp } from "../../store/people/follow-up.js";
import { inTurn } from "../../store/scim/lock.js";
import type { StorageContext } from "../../admin/operation.js";

/** `baseUrl` ends in /scim/v2. `actor` stands for the token in the Activity list. */
export type ScimContext = StorageContext & {
  baseUrl: string;
  actor: string;
  privileged: Privileged;
};

export type Query = Selection & { filter: Condition | null; skip: number; take: number };
export type Found = { total: number; resources: Resource[] };

export type Endpoint = {
  type: ResourceType;
  find(context: ScimContext, query: Query): Promise<Found>;
  get(context: ScimContext, id: string, selection: Selection): Promise<Resource>;
  /** Returns the id. */
  create(context: ScimContext, edits: Edit[]): Promise<string>;
  /** With `isWhole`, as for a PUT, what the edits do not set is cleared. */
  update(context: ScimContext, id: string, edits: Edit[], isWhole: boolean): Promise<void>;
  remove(context: ScimContext, id: string): Promise<void>;
};

/** When waiting requests must be looked at again: "now" for a leaver, "soon" for any other change to who approves. */
export type Urgency = "now" | "soon" | null;

/** A sync sends thousands of changes, and each look reads every waiting request. */
const SOON_MS = 3_000;

/** One transaction, with what follows from it. */
export async function write<Result extends { id: string; urgency: Urgency }>(
  { database, queue, log, nowMs }: StorageContext,
  work: (tx: Queryable) => Promise<Result>,
): Promise<Result> {
  const result = await inTurn(database, async (tx) => {
    const done = await work(tx);
    const forMs = done.urgency === "now" ? 0 : SOON_MS;
    if (done.urgency) await followUp(tx, queue, { nowMs: nowMs(), forMs });
    return done;
  });
  if (result.urgency === "now") {
    queue.wake(["timer"]);
    log.info({ personId: result.id }, "The identity provider deactivated someone");
  }
  return result;
}

export function locationOf({ baseUrl }: ScimContext, { name }: ResourceType, id: string): string {
  return `${baseUrl}/${name}s/${id}`;
}

export function metaOf(
  context: ScimContext,
  type: ResourceType,
  { id, createdAt, modifiedAt }: { id: string; createdAt: Date; modifiedAt: Date },
): Resource {
  return {
    resourceType: type.name,
    created: createdAt.toISOString(),
    lastModified: modifiedAt.toISOString(),
    location: locationOf(context, type, id),
  };
}

export function theOne<Row>({ name }: ResourceType, [row]: Row[]): Row {
  if (row) return row;
  throw new ScimError(404, `There is no ${name.toLowerCase()} with this id.`);
}
