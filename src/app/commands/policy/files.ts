// Reads a policy and the tables that it names from disk.
import { createReadStream } from "node:fs";
import path from "node:path";
import { checkPolicy, type CheckResult } from "../../../policy/examples/check.js";
import { Mistake } from "../../../policy/schema/mistakes.js";
import { MAX_TABLE_BYTES, readPerDiemTable } from "../../../policy/per-diem/file.js";
import type { PerDiemTable } from "../../../policy/per-diem/table.js";
import { MAX_POLICY_BYTES, readYaml, type Problem } from "../../../policy/schema/read-yaml.js";
import { UnreadableFile } from "../../../spreadsheet/sheet.js";
import { decodeText } from "../../../spreadsheet/decode.js";
import { errorFields } from "../../../travel/log.js";
import { Refusal } from "../../../admin/refusal.js";

const CAUSES = new Map([
  ["ENOENT", "There is no such file."],
  ["EISDIR", "This is a folder, not a file."],
  ["EACCES", "You may not read this file."],
]);

/** It stops reading at the limit, so a huge or endless file is refused at once. */
export async function readUpTo(file: string, maxBytes: number): Promise<Buffer> {
  let bytes: Buffer;
  try {
    bytes = Buffer.concat((await createReadStream(file, { end: maxBytes }).toArray()) as Buffer[]);
  } catch (error) {
    const { code } = errorFields(error);
    throw new Mistake(CAUSES.get(code ?? "") ?? `The file cannot be read (${code}).`);
  }
  if (bytes.length <= maxBytes) return bytes;
  throw new Mistake(`The file is over the limit of ${(maxBytes / 1024).toLocaleString("en")} KB.`);
}

/** Turns a mistake into a refusal that names the file. */
export async function inFile<T>(file: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Mistake || error instanceof UnreadableFile)) throw error;
    throw new Refusal("bad_file", `${file}: ${error.message}`);
  }
}

export function readTableFile(file: string): Promise<PerDiemTable> {
  return inFile(file, async () => readPerDiemTable(await readUpTo(file, MAX_TABLE_BYTES)));
}

export async function checkPolicyFile(file: string): Promise<CheckResult> {
  const yaml = await inFile(
    file,
    async () => decodeText(await readUpTo(file, MAX_POLICY_BYTES)).text,
  );
  const read = readYaml(yaml);
  if (Array.isArray(read)) return { kind: "failed", problems: read, examples: [] };

  const tables = new Map<string, PerDiemTable>();
  const problems: Problem[] = [];
  for (const [name, files] of Object.entries(read.text.per_diem_tables ?? {})) {
    for (const tableFile of [files].flat()) {
      try {
        tables.set(tableFile, await readTableFile(path.resolve(path.dirname(file), tableFile)));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        problems.push(read.locate(new Mistake(error.message, ["per_diem_tables", name])));
      }
    }
  }
  if (problems.length > 0) return { kind: "failed", problems, examples: [] };
  return checkPolicy({ yaml, tables: Object.fromEntries(tables) });
}
