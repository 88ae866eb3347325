// Keeps prisma/migrations in step with prisma/*.prisma, with no engine binary and no server.
//
//   npm run migration -- --add NAME  add a migration with what the others do not cover
//   npm run migration -- --check     fail if the migrations and the schema differ
import fs from "node:fs";
import { parseArgs } from "node:util";
import * as glue from "@prisma/schema-engine-wasm/schema_engine_bg";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import { PGlite } from "@electric-sql/pglite";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { fail, filesUnder, generateClient, schemaFiles, writeWhole } from "./build-steps.js";

// Node has this global, and @types/node does not declare it.
declare const WebAssembly: {
  instantiate(
    bytes: Buffer,
    imports: object,
  ): Promise<{ instance: { exports: { __wbindgen_start(): void } } }>;
};

const read = (file: string): string => fs.readFileSync(file, "utf8");
const migrations = filesUnder("prisma/migrations").filter((file) => file.endsWith(".sql"));

// The package's entry point imports its .wasm file as a module, which Node 20 cannot do.
async function loadEngine(): Promise<void> {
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

/** The SQL that takes a database from the last migration to the schema, or null for none. */
async function missingSql(): Promise<string | null> {
  const files = schemaFiles().map((file) => ({ path: file, content: read(file) }));
  const database = await PGlite.create();
  try {
    for (const file of migrations) await database.exec(read(file));
    await loadEngine();
    const engine = await glue.SchemaEngine.new(
      { datamodels: files.map((file) => [file.path, file.content]) },
      () => {},
      bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(database)),
    );
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: process.cwd() },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? null : `${stdout?.trimEnd()}\n`;
  } finally {
    await database.close();
  }
}

const { add: name } = parseArgs({
  options: { add: { type: "string" }, check: { type: "boolean" } },
}).values;
if (name !== undefined && !/^[a-z][a-z0-9_]*$/.test(name))
  fail("Name a migration in lower case with underscores, such as add_delegates.");

const sql = await missingSql();
if (name === undefined) {
  if (sql !== null)
    fail(
      `The schema has changes that no migration makes. Run: npm run migration -- --add NAME\n\n${sql}`,
    );
  console.log("The migrations match the schema.");
} else {
  if (sql === null) fail("The migrations already match the schema.");
  await generateClient();
  const number = String(migrations.length + 1).padStart(4, "0");
  const file = `prisma/migrations/${number}_${name}/migration.sql`;
  writeWhole(file, sql);
  console.log(`Wrote ${file}`);
}
