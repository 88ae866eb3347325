// Saves a new embedded database with its tables. Unpacking it is much quicker than making one,
// which every first start and most tests would otherwise do.
import fs from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { sessionOf } from "../dist/store/db/embedded/database.js";
import { migrate, readMigrations } from "../dist/store/db/migrations.js";

const file = new URL("../prisma/generated/empty-database.tgz", import.meta.url);
const draft = new URL("empty-database.new", file);

const pglite = await PGlite.create();
// Two thirds of its files belong to the templates, and PGlite only ever opens one database.
await pglite.exec("UPDATE pg_database SET datistemplate = false");
for (const template of ["template0", "template1"]) await pglite.exec(`DROP DATABASE ${template}`);
await migrate(sessionOf(pglite), await readMigrations());
await pglite.exec("CHECKPOINT");
const dump = await pglite.dumpDataDir("gzip");
await pglite.close();

fs.mkdirSync(new URL(".", file), { recursive: true });
fs.writeFileSync(draft, Buffer.from(await dump.arrayBuffer()));
fs.renameSync(draft, file);
