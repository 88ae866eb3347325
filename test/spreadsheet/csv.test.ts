import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { readCsvFile, readSpreadsheet } from "../../src/spreadsheet/read.js";
import { MAX_FILE_BYTES, MAX_ROWS } from "../../src/spreadsheet/sheet.js";
import { decodeText } from "../../src/spreadsheet/decode.js";

const rowsOf = (text: string) => readCsvFile(Buffer.from(text)).sheets[0]!.rows;
const cellsOf = (text: string) => rowsOf(text).map((row) => row.cells);

test.each([
  ["utf8", true],
  ["utf8", false],
  ["utf16le", true],
  ["utf16le", false],
  ["utf16be", true],
  ["utf16be", false],
  ["utf32le", true],
  ["windows1252", false],
] as const)("accents survive %s (byte-order mark: %s)", (encoding, addBOM) => {
  const text = "nome;área\nJoão Conceição;Operações\nChloé Müller;ÁREA TÉCNICA\n";
  expect(decodeText(iconv.encode(text, encoding, { addBOM })).text).toBe(text);
});

test("Windows-1252 keeps the characters that Latin-1 lacks", () => {
  const text = "Eli O’Example – €5, Nº 3, Søren Åberg, Íñigo";
  expect(decodeText(iconv.encode(text, "windows1252")).text).toBe(text);
});

test.each([
  ["windows1251", "name\nИван Петров"],
  ["shiftjis", "name\n山田 太郎\n佐藤 花子\n鈴木 一郎"],
  ["windows1250", "name\nMichał Wąsowski"],
  ["macintosh", "nome;área\nJoão Conceição;Operações"],
  ["cp850", "nome;área\nJoão Conceição;Operações"],
] as const)("%s is refused, not garbled", (encoding, text) => {
  expect(() => decodeText(iconv.encode(text, encoding))).toThrow(/Save it again as UTF-8/);
});

test("a file that was edited in two encodings is refused, not garbled", () => {
  const bytes = Buffer.concat([Buffer.from("Chloé\n"), iconv.encode("João\n", "windows1252")]);
  expect(() => decodeText(bytes)).toThrow(/Save it again as UTF-8/);
});

test.each([";", "\t", "|"])("%j separates even when the values are full of commas", (separator) => {
  const table = [
    ["name", "note", "path"],
    ["Sample, Ada", "", "CN=Ada,OU=Staff,DC=example"],
    ["Specimen, Ben", "", "CN=Ben,OU=Staff,DC=example"],
  ];
  const text = table.map((row) => row.join(separator)).join("\n");
  expect(cellsOf(`Staff, all\nMarch 3, 2027\n${text}`).slice(2)).toEqual(table);
});

test("commas separate even when every row holds a list with semicolons", () => {
  expect(cellsOf("name,groups\nAda,a;b;c\nBen,a;b;d")[2]).toEqual(["Ben", "a;b;d"]);
});

test("a title and a total with commas do not outvote a wide table's semicolons", () => {
  const rows = ["a;b;c;d;e;f;g;h", "Sample, Ada;;;;;;;1,5", "Specimen, Ben;;;;;;;2,5"];
  const text = ["Printed Monday, March 1, 2027", ...rows, "Total: 4,0"].join("\n");
  expect(cellsOf(text).map((cells) => cells.length)).toEqual([1, 8, 8, 8, 1]);
});

test.each([";", "\t", "|"])(
  "nor do they outvote the %j of a table with two columns",
  (separator) => {
    const rows = ["place;rate", "Paris;180", "Lyon;140", "Nice;150"].map((row) =>
      row.replace(";", separator),
    );
    const text = ["Printed Monday, March 1, 2027", ...rows, "Total: 470,0"].join("\n");
    expect(cellsOf(text).map((cells) => cells.length)).toEqual([1, 2, 2, 2, 2, 1]);
  },
);

test("a sep= line names the separator and is not a row", () => {
  expect(rowsOf("sep=:\r\na:b,c")).toMatchObject([{ number: 1, cells: ["a", "b,c"] }]);
});

test("rows are numbered as a spreadsheet shows them", () => {
  expect(rowsOf('Title\r\n\r\na,b\n"two\r\nlines",x\r,,\n  \nlast,y,,')).toMatchObject([
    { number: 1, cells: ["Title"] },
    { number: 3, cells: ["a", "b"] },
    { number: 4, cells: ["two\nlines", "x"] },
    { number: 7, cells: ["last", "y"] },
  ]);
});

test("a cell holds what a person sees in it", () => {
  const line = ` "a, b" ,Chloe\u0301\u00a0 X\0,\u001b[31mred\u001b[0m,="007",'+1 555,Bob "B" Lee`;
  expect(cellsOf(line)).toEqual([["a, b", "Chloé X", "red", "007", "+1 555", 'Bob "B" Lee']]);
});

test("a table pasted with its code fence is read", () => {
  expect(cellsOf("```csv\na,b\n```\n")).toEqual([["a", "b"]]);
});

test("an open quotation mark is named by its row", () => {
  expect(() => rowsOf('a,b\n1,2\n"3,4\n5,6')).toThrow(/Row 3 opens a quotation mark/);
});

test.each([
  [Buffer.from("d0cf11e0a1b11ae1", "hex"), /old Excel workbook/],
  [Buffer.from("%PDF-1.7"), /a PDF/],
  [Buffer.from("<html><table>"), /web page/],
  [Buffer.from('[{"email": "a"}]'), /JSON/],
  [Buffer.from(Array.from({ length: 999 }, (_, n) => (n * 7) % 256)), /not a text file/],
])("another kind of file is named (%#)", async (bytes, message) => {
  await expect(readSpreadsheet(bytes)).rejects.toThrow(message);
});

test("a file past a limit is refused with that limit", async () => {
  await expect(readSpreadsheet(new Uint8Array(MAX_FILE_BYTES + 1))).rejects.toThrow(
    /limit is 64 MB/,
  );
  expect(() => rowsOf("a\n".repeat(MAX_ROWS + 1))).toThrow(/250,000 rows/);
  expect(() => rowsOf("a,".repeat(1001))).toThrow(/1,000 columns/);
});
