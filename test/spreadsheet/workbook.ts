import { strToU8, zipSync } from "fflate";

const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** `xml` is the rows, and `after` is what follows them. */
export type SheetXml = { name: string; xml: string; after?: string; state?: string };
export type Extras = { strings?: string; styles?: string; properties?: string };

/** The smallest xlsx file that holds these worksheets. */
export function workbook(sheets: SheetXml[], extras: Extras = {}): Uint8Array {
  const link = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`;
  const listed = sheets.map(
    ({ name, state = "visible" }, n) => `<sheet name="${name}" state="${state}" r:id="s${n}"/>`,
  );
  const parts = {
    "_rels/.rels": `<Relationships>${link("w", "officeDocument", "xl/workbook.xml")}</Relationships>`,
    "xl/workbook.xml": `<workbook>${extras.properties ?? ""}<sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>
      ${sheets.map((_, n) => link(`s${n}`, "worksheet", `worksheets/sheet${n}.xml`)).join("")}
      ${link("t", "sharedStrings", "/xl/sharedStrings.xml")}${link("y", "styles", "styles.xml")}
      </Relationships>`,
    "xl/sharedStrings.xml": `<sst>${extras.strings ?? ""}</sst>`,
    "xl/styles.xml": `<styleSheet>${extras.styles ?? ""}</styleSheet>`,
    ...Object.fromEntries(
      sheets.map(({ xml, after = "" }, n) => [
        `xl/worksheets/sheet${n}.xml`,
        `<worksheet><sheetData>${xml}</sheetData>${after}</worksheet>`,
      ]),
    ),
  };
  return zipSync(
    Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])),
  );
}

export function textRows(rows: string[][]): string {
  const cell = (text: string) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  return rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("");
}
