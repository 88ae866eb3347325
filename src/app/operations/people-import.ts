import { gunzipSync } from "node:zlib";
import { z } from "zod";
import { operation } from "../../admin/operation.js";
import { importOptionsSchema, importPeople } from "../../admin/people.js";
import { MAX_FILE_BYTES } from "../../spreadsheet/sheet.js";
import { readEmails } from "../settings/serve.js";

/** The file is compressed for the socket: JSON is copied on its way, and an export shrinks tenfold. */
export const importCompressed = operation(
  importOptionsSchema.extend({ fileGzipBase64: z.string() }),
  (context, { fileGzipBase64, ...options }) => {
    const compressed = Buffer.from(fileGzipBase64, "base64");
    const file = gunzipSync(compressed, { maxOutputLength: MAX_FILE_BYTES });
    // Read here, so that an import which runs inside the server goes by the server's admins.
    const admins = readEmails(process.env, "WAYLEAVE_ADMINS");
    return importPeople(context, file, { ...options, admins });
  },
);
