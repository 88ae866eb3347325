import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readSpreadsheet } from "../../src/spreadsheet/read.js";
import { textRows, workbook, type Extras } from "./workbook.js";

async function rowsOf(xml: string, extras?: Extras, after?: string) {
  return (await readSpreadsheet(workbook([{ name: "Staff", xml, after }], extras))).sheets[0]!.rows;
}

const styles = `<numFmts><numFmt numFmtId="164" formatCode="00000"/>
  <numFmt numFmtId="165" formatCode="[$-416]dd/mm/yyyy;@"/>
  <numFmt numFmtId="166" formatCode="[Red]0.00 &quot;a day&quot;"/></numFmts>
  <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
  <cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/></cellXfs>`;

test("dates come out unambiguous, and ids keep the zeros that they show", async () => {
  const xml = `<row><c s="1"><v>32936</v></c><c s="3"><v>32936.75</v></c><c s="2"><v>103</v></c>
    <c s="4"><v>126.10000000000001</v></c><c><v>5.511955550123E12</v></c><c t="b"><v>0</v></c></row>`;
  expect((await rowsOf(xml, { styles }))[0]!.cells).toEqual([
    "1990-03-04",
    "1990-03-04",
    "00103",
    "126.1",
    "5511955550123",
    "FALSE",
  ]);
});

test("an old Mac's workbook counts its days from 1904", async () => {
  const properties = '<workbookPr date1904="1"/>';
  const [row] = await rowsOf('<row><c s="1"><v>31474</v></c></row>', { styles, properties });
  expect(row!.cells).toEqual(["1990-03-04"]);
});

test("cells keep their places, and formatted text is joined", async () => {
  const strings = `<si><r><t>Ada </t></r><r><t>&amp; Ben_x000D_</t></r><rPh><t>エイダ</t></rPh></si>`;
  const xml = `<x:row r="7"><x:c r="C7" t="s"><x:v>0</x:v></x:c><x:c r="XFD7" s="1"/></x:row>`;
  expect(await rowsOf(xml, { strings })).toEqual([{ number: 7, cells: ["", "", "Ada & Ben"] }]);
});

test("a formula gives its result, and one never calculated is not taken for empty", async () => {
  const xml = `<row><c t="str"><f>A2</f><v>Ada</v></c><c><f>A3</f><v/></c></row>`;
  expect((await rowsOf(xml))[0]!.cells).toEqual(["Ada", "#N/A"]);
});

test("an error, or a number too large for its date format, is not taken for empty", async () => {
  const xml = `<row><c t="e"><f>A2</f><v>#REF!</v></c><c s="1"><v>5511955550123</v></c></row>`;
  expect((await rowsOf(xml, { styles }))[0]!.cells).toEqual(["#REF!", "#NUM!"]);
});

test("formatting far below the table costs nothing, and a value in the far corner is refused", async () => {
  const table = textRows([["a"]]);
  const formatted = `<row r="1048576"><c r="ALL1048576" s="1"/></row>`;
  expect(await rowsOf(table + formatted, { styles })).toEqual([{ number: 1, cells: ["a"] }]);

  const valueAt = (address: string) => rowsOf(`${table}<row><c r="${address}"><v>1</v></c></row>`);
  await expect(valueAt("XFD2")).rejects.toThrow(/1,000 columns/);
  await expect(valueAt("ALL1048576")).rejects.toThrow(/12,000,000 cells/);
});

test("a cell merged down several rows belongs to each", async () => {
  const xml = textRows([["Ben", "Ada"], ["Fay"], ["Gus"]]);
  const rows = await rowsOf(xml, {}, '<mergeCells><mergeCell ref="B1:B2"/></mergeCells>');
  expect(rows.map((row) => row.cells)).toEqual([["Ben", "Ada"], ["Fay", "Ada"], ["Gus"]]);
});

test("every sheet is read, and a hidden one says so", async () => {
  const bytes = workbook([
    { name: "Notes", xml: textRows([["a"]]), state: "hidden" },
    { name: "Staff", xml: textRows([["b"]]) },
  ]);
  expect((await readSpreadsheet(bytes)).sheets).toEqual([
    { name: "Notes", hidden: true, rows: [{ number: 1, cells: ["a"] }] },
    { name: "Staff", hidden: false, rows: [{ number: 1, cells: ["b"] }] },
  ]);
});

test("a zip bomb is refused, also when it lies about its size", async () => {
  const bomb = Buffer.from(workbook([{ name: "Staff", xml: " ".repeat(20_000_000) }]));
  await expect(readSpreadsheet(bomb)).rejects.toThrow(/unpacks to 20 MB/);

  bomb.writeUInt32LE(1000, bomb.lastIndexOf("PK\x01\x02") + 24);
  await expect(readSpreadsheet(bomb)).rejects.toThrow(/damaged/);
});

test("a workbook that was cut short, or has broken XML, is refused", async () => {
  const whole = workbook([{ name: "Staff", xml: textRows([["a"]]) }]);
  await expect(readSpreadsheet(whole.subarray(0, -40))).rejects.toThrow(/cut short/);
  await expect(rowsOf("<row><c><v>1</v></row>")).rejects.toThrow(/damaged/);
});

test.each([
  ["content.xml", /OpenDocument/],
  ["people.csv", /zip archive/],
])("an archive that holds %s is named for what it is", async (path, message) => {
  await expect(readSpreadsheet(zipSync({ [path]: strToU8("x") }))).rejects.toThrow(message);
});
