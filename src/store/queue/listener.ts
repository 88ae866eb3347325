// LISTEN needs a session of its own, which may be at another address than the queue's statements.
import { type ConstructorOptions, type Db, PgBoss } from "pg-boss";

export type Listener = { close(): Promise<void> };

/** pg-boss's own driver, which checks its listening connection and opens it again when it is lost. */
type BossDriver = Required<Db> & { open(): Promise<void> };

export async function listen(
  options: ConstructorOptions,
  channel: string,
  onPayload: (payload: string) => void,
  onError: (error: unknown) => void,
): Promise<Listener> {
  const driver = new PgBoss(options).on("error", onError).getDb() as BossDriver;
  // This makes a pool that is never used, and so holds no connection.
  await driver.open();
  return driver.listen(channel, onPayload, () => undefined);
}
