// Keeps prisma/migrations in step with prisma/*.prisma, with no engine binary and no server.
//
//   node scripts/migration.mjs --add NAME  add a migration with what the others do not cover
//   node scripts/migration.mjs --check     fail if the migrations and the schema differ
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import * as glue from "@prisma/schema-engine-wasm/schema_engine_bg";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import { PGlite } from "@electric-sql/pglite";
import { PrismaPGlite } from "pglite-prisma-adapter";
import {
  StepFailed,
  filesUnder,
  generateClient,
  root,
  runAlone,
  schemaFiles,
} from "./build-steps.mjs";

const read = (file) => fs.readFileSync(path.join(root, file), "utf8");
const migrations = () => filesUnder("prisma/migrations").filter((file) => file.endsWith(".sql"));

// The package's entry point imports its .wasm file as a module, which Node 20 cannot do.
async function loadEngine() {
  const location = new URL(
    "schema_engine_bg.wasm",
    import.meta.resolve("@prisma/schema-engine-wasm/schema_engine_bg"),
  );
  const { instance } = await WebAssembly.instantiate(fs.readFileSync(location), {
    "./schema_engine_bg.js": glue,
  });
  glue.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
}

/** The SQL that takes a database with these migrations applied to the schema, or null for none. */
async function sqlAfter(applied) {
  const files = schemaFiles().map((file) => ({ path: file, content: read(file) }));
  const database = await PGlite.create();
  try {
    for (const file of applied) await database.exec(read(file));
    await loadEngine();
    const engine = await glue.SchemaEngine.new(
      { datamodels: files.map((file) => [file.path, file.content]) },
      () => {},
      bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(database)),
    );
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: root },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? null : `${stdout.trimEnd()}\n`;
  } finally {
    await database.close();
  }
}

function write(name, sql) {
  const file = path.join(root, "prisma/migrations", name, "migration.sql");
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, sql);
  console.log(`Wrote ${path.relative(root, file)}`);
}

async function check() {
  const missing = await sqlAfter(migrations());
  if (missing === null) return console.log("The migrations match the schema.");
  throw new StepFailed(
    `The schema has changes that no migration makes. Run: node scripts/migration.mjs --add NAME\n\n${missing}`,
  );
}

async function add(name) {
  if (!/^[a-z][a-z0-9_]*$/.test(name)) {
    throw new StepFailed("Name a migration in lower case with underscores, such as add_delegates.");
  }
  await generateClient();
  const sql = await sqlAfter(migrations());
  if (sql === null) throw new StepFailed("The migrations already match the schema.");
  write(`${String(migrations().length + 1).padStart(4, "0")}_${name}`, sql);
}

const { values } = parseArgs({ options: { add: { type: "string" }, check: { type: "boolean" } } });
await runAlone(() => (values.add === undefined ? check() : add(values.add)));
