import { readCsv } from "./csv.js";
import { UnreadableFile, checkFileSize, type Sheet } from "./sheet.js";
import { decodeText } from "./text.js";
import { readXlsx, workbookPath } from "./xlsx.js";
import { openArchive, type Archive } from "./zip.js";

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

/** CSV or xlsx, told by its content, since names lie. Throws `UnreadableFile`. */
export function readSpreadsheet(bytes: Uint8Array): Spreadsheet {
  checkFileSize(bytes.length);
  const start = Buffer.from(bytes.subarray(0, 8)).toString("hex");
  if (start.startsWith("504b0304")) return readWorkbook(openArchive(bytes));
  const binaryKind = SIGNATURES.find(([signature]) => start.startsWith(signature))?.[1];
  if (binaryKind) throw wrongType(binaryKind);

  const { text, encoding } = decodeText(bytes);
  const textKind = OTHER_TEXT.find(([pattern]) => pattern.test(text.slice(0, 500)))?.[1];
  if (textKind) throw wrongType(textKind);
  const { separator, rows } = readCsv(text);
  return {
    format: `CSV, ${encoding}, ${SEPARATOR_NAMES[separator] ?? JSON.stringify(separator)}`,
    sheets: [{ name: null, hidden: false, rows }],
  };
}

function readWorkbook(archive: Archive): Spreadsheet {
  const path = workbookPath(archive);
  if (path) return { format: "xlsx", sheets: readXlsx(archive, path) };
  if (archive.has("xl/workbook.bin")) throw wrongType("a binary Excel workbook (.xlsb)");
  if (archive.has("word/document.xml")) throw wrongType("a Word document");
  if (archive.has("content.xml")) throw wrongType("an OpenDocument file (.ods)");
  if (archive.has("index/document.iwa")) throw wrongType("a Numbers document");
  throw wrongType("a zip archive");
}

function wrongType(kind: string): UnreadableFile {
  return new UnreadableFile(
    "wrong_type",
    `This is ${kind}. Open it and save the table as CSV, or as .xlsx with no password.`,
  );
}
