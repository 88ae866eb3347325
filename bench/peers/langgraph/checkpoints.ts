import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import pg from "pg";

export async function openCheckpointer(url: string): Promise<PostgresSaver> {
  const checkpointer = new PostgresSaver(new pg.Pool({ connectionString: url, max: 20 }));
  await checkpointer.setup();
  return checkpointer;
}

/** With "sync", each step is stored before the next begins, as a purchase needs. */
export const inThread = (id: string) =>
  ({ configurable: { thread_id: id }, durability: "sync" }) as const;
