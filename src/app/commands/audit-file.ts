import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { errorFields } from "../../travel/log.js";
import { inert } from "../../admin/plain-text.js";
import { Refusal } from "../../admin/refusal.js";

/** An audit export's JSON, not yet checked. The path "-" is the standard input. */
export async function readExport(path: string): Promise<unknown> {
  const content = await (path === "-" ? text(process.stdin) : readFile(path).then(decode)).catch(
    (error: unknown) => {
      throw new Refusal(
        "unreadable_file",
        `Cannot read ${inert(path)} (${errorFields(error).code}).`,
      );
    },
  );
  try {
    return JSON.parse(content) as unknown;
  } catch {
    throw new Refusal(
      "not_an_export",
      `${inert(path)} is not JSON, or was cut short. Export the trip again.`,
    );
  }
}

/** Windows PowerShell's `>` writes UTF-16, and Notepad may add a byte order mark. */
function decode(bytes: Buffer): string {
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(
    bytes,
  );
}
