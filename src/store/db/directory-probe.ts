import pg from "pg";

const PATIENCE_MS = 3_000;

/** Whether a server has a directory yet. Opening the database properly would create its tables. */
export async function probeDirectory(url: string): Promise<"present" | "absent" | "unreachable"> {
  const client = new pg.Client({
    connectionString: url,
    connectionTimeoutMillis: PATIENCE_MS,
    query_timeout: PATIENCE_MS,
  });
  // The pending call fails too, and that is where it is handled.
  client.on("error", () => undefined);
  try {
    await client.connect();
    const { rowCount } = await client.query(
      "SELECT 1 WHERE to_regclass('public.person') IS NOT NULL",
    );
    return rowCount ? "present" : "absent";
  } catch {
    return "unreachable";
  } finally {
    await client.end();
  }
}
