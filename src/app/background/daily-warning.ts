import { toAdmins } from "../../delivery/lanes.js";
import { commit } from "../../engine/commit.js";
import type { Engine } from "../../engine/engine.js";
import { openKeyValueStore } from "../../store/key-value.js";
import { DAY_MS } from "../../travel/dates.js";

/** Messages every admin, unless they were warned about this subject within the last day. */
export async function warnAdminsDaily(
  engine: Engine,
  subject: string,
  message: Parameters<typeof toAdmins>[1],
): Promise<void> {
  const lastMs = Number(await openKeyValueStore(engine.db, "alerted").get(subject));
  if (engine.nowMs() - lastMs < DAY_MS) return;
  await commit(engine, {
    posts: toAdmins(engine, message),
    also: (tx) => openKeyValueStore(tx, "alerted").set(subject, engine.nowMs()),
  });
}
