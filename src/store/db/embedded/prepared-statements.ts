// PGlite parses and plans every statement anew, in six exchanges with its engine. Keeping each one
// prepared leaves a single exchange.
import {
  parse,
  protocol,
  type PGlite,
  type QueryOptions,
  type Results,
} from "@electric-sql/pglite";
import { LRUCache } from "lru-cache";

type Messages = Awaited<ReturnType<PGlite["execProtocolStream"]>>;
type Prepared = { name: string; parameterTypes: number[]; description: Messages };

/** A list of values gives a statement for each of its lengths, so the number kept needs a limit. */
const MOST_PREPARED = 500;

const { serialize } = protocol;

/** The same database with a faster `query`. Its caller must send one statement at a time. */
export function withPreparedStatements(pglite: PGlite): PGlite {
  const evicted: string[] = [];
  const kept = new LRUCache<string, Prepared>({
    max: MOST_PREPARED,
    dispose: ({ name }) => evicted.push(name),
  });
  let named = 0;

  // The closing Sync commits a lone statement, and clears an error so that the next one can run.
  const exchange = (...messages: Uint8Array[]): Promise<Messages> =>
    pglite.execProtocolStream(Buffer.concat([...messages, serialize.sync()]));

  async function prepare(text: string): Promise<Prepared> {
    const name = `wayleave_${++named}`;
    const description = await exchange(
      ...evicted.splice(0).map((old) => serialize.close({ type: "S", name: old })),
      serialize.parse({ name, text }),
      serialize.describe({ type: "S", name }),
    );
    const parameterTypes = parse.parseDescribeStatementResults(description);
    const statement = { name, parameterTypes, description };
    kept.set(text, statement);
    return statement;
  }

  async function query(
    text: string,
    parameters: unknown[] = [],
    options?: QueryOptions,
  ): Promise<Results | undefined> {
    if (pglite.closed) throw new Error("The embedded database is closed.");
    // Its columns are those of whichever cursor has that name now.
    if (/^\s*FETCH\b/i.test(text)) return pglite.query(text, parameters, options);
    const { name, parameterTypes, description } = kept.get(text) ?? (await prepare(text));
    const values = parameters.map((value, index) =>
      value === null || value === undefined
        ? null
        : (pglite.serializers[parameterTypes[index] ?? 0] ?? String)(value),
    );
    const answer = await exchange(
      serialize.bind({ statement: name, values }),
      serialize.execute({}),
    );
    return parse.parseResults([...description, ...answer], pglite.parsers, options)[0];
  }

  return new Proxy(pglite, {
    get(target, name): unknown {
      const member: unknown = name === "query" ? query : Reflect.get(target, name);
      return typeof member === "function" ? member.bind(target) : member;
    },
  });
}
