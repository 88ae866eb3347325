import type { Queryable } from "./db/database.js";
import { asJson } from "./db/json.js";

export type KeyValueStore = {
  get(key: string): Promise<unknown>;
  set(key: string, value: unknown): Promise<void>;
};

/** Small durable notes, kept apart from other owners' by a prefix. */
export function openKeyValueStore(db: Queryable, owner: string): KeyValueStore {
  return {
    async get(name) {
      return (await db.memo.findUnique({ where: { key: `${owner}:${name}` } }))?.value ?? null;
    },
    async set(name, note) {
      const key = `${owner}:${name}`;
      if (note === null || note === undefined) {
        await db.memo.deleteMany({ where: { key } });
        return;
      }
      const value = asJson(note);
      await db.memo.upsert({ where: { key }, create: { key, value }, update: { value } });
    },
  };
}
