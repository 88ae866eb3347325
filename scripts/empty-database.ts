// Saves a new embedded database with its tables. Unpacking it is much quicker than making one,
// which every first start and most tests would otherwise do.
import { PGlite } from "@electric-sql/pglite";
import { sessionOf } from "../src/store/db/embedded/database.js";
import { migrate, readMigrations } from "../src/store/db/migrations.js";
import { writeWhole } from "./build-steps.js";

const pglite = await PGlite.create();
// Two thirds of its files belong to the templates, and PGlite only ever opens one database.
await pglite.exec("UPDATE pg_database SET datistemplate = false");
for (const template of ["template0", "template1"]) await pglite.exec(`DROP DATABASE ${template}`);
await migrate(sessionOf(pglite), await readMigrations());
await pglite.exec("CHECKPOINT");
const dump = await pglite.dumpDataDir("gzip");
await pglite.close();

writeWhole("prisma/generated/empty-database.tgz", Buffer.from(await dump.arrayBuffer()));
