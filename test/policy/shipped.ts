// Every policy that Wayleave ships: the starter, the examples, and each block of the manual.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readTableFile } from "../../src/app/commands/policy/files.js";
import { compilePolicy, type CompiledPolicy } from "../../src/policy/compile/compile.js";
import { starterPolicy } from "../../src/policy/starter.js";

const FOLDER = fileURLToPath(new URL("../../examples/policies/", import.meta.url));
const manual = readFileSync(new URL("../../docs/policy.md", import.meta.url), "utf8");
const table = await readTableFile(`${FOLDER}gsa-fy2026-excerpt.csv`);

export const HEAD = "name: Test\ncurrency: USD\n";
export const STARTER = starterPolicy().source.yaml;
export const TABLES = {
  "gsa-fy2026-excerpt.csv": table,
  "FY2026.csv": table,
  "FY2027.xlsx": table,
};

export const SHIPPED = [
  STARTER,
  ...readdirSync(FOLDER)
    .filter((name) => name.endsWith(".yaml"))
    .map((name) => readFileSync(FOLDER + name, "utf8")),
  ...[...manual.matchAll(/```yaml\n(.*?)```/gs)].map(([, yaml]) =>
    /^name:/m.test(yaml!) ? yaml! : HEAD + yaml,
  ),
];

export function compiled(yaml: string): CompiledPolicy {
  const result = compilePolicy({ yaml, tables: TABLES });
  if (result.kind === "refused") throw new Error(`${result.problems[0]?.message}\n${yaml}`);
  return result;
}
