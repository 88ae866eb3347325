// PostgreSQL ends its process when it cannot write its log. PGlite swallows that, and calls the dead
// engine again and again without ever yielding, so that the process cannot even handle a signal.
import type { PGlite } from "@electric-sql/pglite";

/** The status with which the engine leaves after an ordinary SQL error. */
const SQL_ERROR = 100;

/** After a crash, the running statement and every later one throw what `explain` returns. */
export function stopOnCrash(pglite: PGlite, explain: (cause: unknown) => Error): void {
  const engine = pglite.Module;
  for (const name of ["_PostgresMainLoopOnce", "_PostgresMainLongJmp"] as const) {
    const step = engine[name];
    engine[name] = () => {
      try {
        step();
      } catch (cause) {
        if (Reflect.get(Object(cause), "status") === SQL_ERROR) throw cause;
        const error = explain(cause);
        const refuse = (): never => {
          throw error;
        };
        // PGlite calls the first before each step, and the second where it catches nothing.
        Object.assign(engine, { stackSave: refuse, stackRestore: refuse });
        refuse();
      }
    };
  }
}
