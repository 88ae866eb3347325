// The statements that PostgreSQL receives, read from its own log, so that no client can be missed.
import { readFileSync } from "node:fs";
import type { Cluster } from "../../test/replicas/cluster.js";

const PREFIX = "@@ ";
/** The benchmark's own connections have no application name. */
const LOGGED = /^(?!\[unknown\])\S+ LOG: {2}(?:statement|execute [^:]+): (.*)/s;

/** Gives a function that returns the statements received since it was last called. */
export async function logStatements({ sql, postgres }: Cluster): Promise<() => string[]> {
  await sql(`ALTER SYSTEM SET log_line_prefix = '${PREFIX}%a '`);
  await sql("ALTER SYSTEM SET log_parameter_max_length = 0");
  await sql("ALTER SYSTEM SET log_statement = 'all'");
  await sql("SELECT pg_reload_conf()");
  let read = 0;
  return () => {
    const log = readFileSync(postgres.logFile, "utf8");
    const entries = log.slice(read).split(PREFIX);
    read = log.length;
    return entries.flatMap((entry) => LOGGED.exec(entry)?.[1]?.replace(/\s+/g, " ").trim() ?? []);
  };
}

export const isSandbox = (statement: string): boolean => /\bsandbox"?\./.test(statement);

/** A short name for a statement: what it does to which tables, as in "insert post, select trip". */
export function kindOf(statement: string): string {
  const text = statement.replaceAll('"', "").replaceAll("public.", "");
  const subqueries = [...text.matchAll(/(\w+)(?:\([^)]*\))? AS (?:MATERIALIZED )?\(/gi)];
  const uses = [
    ...text.matchAll(/\b(INSERT INTO|DELETE FROM|UPDATE|FROM|JOIN) ([a-z][\w.]*)(?![\w.]*\()/g),
  ]
    .filter(([, , table]) => !subqueries.some(([, name]) => name === table))
    .map(([, verb = "", table]) =>
      /^(FROM|JOIN)/.test(verb) ? `select ${table}` : `${verb.slice(0, 6).toLowerCase()} ${table}`,
    );
  return [...new Set(uses)].join(", ") || text.slice(0, 60);
}

/** How often each occurs, most frequent first. */
export function tally(names: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return new Map([...counts].toSorted(([, a], [, b]) => b - a));
}
