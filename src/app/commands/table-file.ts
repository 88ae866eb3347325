import { createReadStream } from "node:fs";
import { Refusal } from "../../admin/refusal.js";
import { megabytes } from "../../spreadsheet/sheet.js";
import { errorFields } from "../../travel/log.js";

/** The bytes of a CSV file or a workbook that the command line names. */
export async function readTable(file: string, maxBytes: number): Promise<Buffer> {
  let bytes: Buffer;
  try {
    // A pipe has no size to check first, so this reads one byte past the limit and stops.
    const stream = createReadStream(file, { end: maxBytes });
    bytes = Buffer.concat((await stream.toArray()) as Buffer[]);
  } catch (error) {
    const { code } = errorFields(error);
    const why =
      { ENOENT: "there is no such file", EISDIR: "it is a folder", EACCES: "this user may not" }[
        code ?? ""
      ] ?? code;
    throw new Refusal("unreadable_file", `Cannot read ${file}: ${why}.`);
  }
  if (bytes.length <= maxBytes) return bytes;
  throw new Refusal(
    "too_large",
    `${file} is larger than the limit of ${megabytes(maxBytes)}. ` +
      "Export it again with only the rows and columns that you need.",
  );
}
