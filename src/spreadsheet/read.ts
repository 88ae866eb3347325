import { readCsv } from "./csv.js";
import { UnreadableFile, checkFileSize, type Sheet } from "./sheet.js";
import { decodeText } from "./decode.js";
import { WORKBOOK_PATH, readXlsx } from "./xlsx.js";
import { openArchive } from "./zip.js";

export type Spreadsheet = {
  /** How the file was read, for people: "xlsx" or "CSV, UTF-8, commas". */
  format: string;
  sheets: Sheet[];
};

const SIGNATURES = [
  ["d0cf11e0", "an old Excel workbook (.xls), or a workbook with a password"],
  ["255044462d", "a PDF"],
  ["1f8b", "a compressed file (.gz)"],
  ["377abcaf", "a compressed file (.7z)"],
  ["526172211a", "a compressed file (.rar)"],
  ["89504e47", "a picture"],
  ["ffd8ff", "a picture"],
] as const;

const OTHER_ARCHIVES = [
  ["xl/workbook.bin", "a binary Excel workbook (.xlsb)"],
  ["word/document.xml", "a Word document"],
  ["content.xml", "an OpenDocument file (.ods)"],
  ["index/document.iwa", "a Numbers document"],
] as const;

const OTHER_TEXT = [
  [/^\s*<(\?xml|!doctype|html|table|meta|head|body|div|style)/i, "a web page or XML"],
  [/^\s*(\[\s*)?\{\s*"/, "JSON"],
  [/^\{\\rtf/, "a word processor's document"],
] as const;

const SEPARATOR_NAMES: Record<string, string> = {
  ",": "commas",
  ";": "semicolons",
  "\t": "tabs",
  "|": "bars",
};

/** CSV or xlsx, told apart by content and not by name. Rejects with `UnreadableFile`. */
export async function readSpreadsheet(bytes: Uint8Array): Promise<Spreadsheet> {
  checkFileSize(bytes.length);
  const start = Buffer.from(bytes.subarray(0, 8)).toString("hex");
  const binaryKind = SIGNATURES.find(([signature]) => start.startsWith(signature))?.[1];
  if (binaryKind) throw wrongType(binaryKind);
  return start.startsWith("504b0304") ? readWorkbook(bytes) : readCsvFile(bytes);
}

/** Throws `UnreadableFile`. */
export function readCsvFile(bytes: Uint8Array): Spreadsheet {
  const { text, encoding } = decodeText(bytes);
  const textKind = OTHER_TEXT.find(([pattern]) => pattern.test(text.slice(0, 500)))?.[1];
  if (textKind) throw wrongType(textKind);
  const { separator, rows } = readCsv(text);
  return {
    format: `CSV, ${encoding}, ${SEPARATOR_NAMES[separator] ?? JSON.stringify(separator)}`,
    sheets: [{ name: null, hidden: false, rows }],
  };
}

async function readWorkbook(bytes: Uint8Array): Promise<Spreadsheet> {
  try {
    const archive = await openArchive(bytes);
    if (archive.has(WORKBOOK_PATH)) return { format: "xlsx", sheets: await readXlsx(archive) };
    throw wrongType(OTHER_ARCHIVES.find(([path]) => archive.has(path))?.[1] ?? "a zip archive");
  } catch (error) {
    if (error instanceof UnreadableFile) throw error;
    throw new UnreadableFile(
      "damaged",
      "The workbook is damaged or was cut short. Export or download it again.",
    );
  }
}

function wrongType(kind: string): UnreadableFile {
  return new UnreadableFile(
    "wrong_type",
    `This is ${kind}. Open it and save the table as CSV, or as .xlsx with no password.`,
  );
}
