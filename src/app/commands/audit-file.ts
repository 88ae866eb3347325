import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { decodeText } from "../../spreadsheet/decode.js";
import { errorFields } from "../../travel/log.js";
import { inert } from "../../admin/plain-text.js";
import { Refusal } from "../../admin/refusal.js";

/** An audit export's JSON, not yet checked. The path "-" is the standard input. */
export async function readExport(path: string): Promise<unknown> {
  const reading = path === "-" ? buffer(process.stdin) : readFile(path);
  const bytes = await reading.catch((error: unknown) => {
    const { code } = errorFields(error);
    throw new Refusal("unreadable_file", `Cannot read ${inert(path)} (${code}).`);
  });
  try {
    // Windows PowerShell's `>` writes UTF-16, and Notepad may add a byte order mark.
    return JSON.parse(decodeText(bytes).text) as unknown;
  } catch {
    throw new Refusal(
      "not_an_export",
      `${inert(path)} is not JSON, or was cut short. Export the trip again.`,
    );
  }
}
