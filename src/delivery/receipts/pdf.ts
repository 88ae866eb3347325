// Lays a receipt out as a PDF. Import it on demand: its libraries and fonts are large.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { buffer } from "node:stream/consumers";
import { create } from "fontkit";
import PDFDocument from "pdfkit";
import type { ReceiptDocument } from "../../messages/views/booking/receipt-document.js";
import { tidy } from "../../travel/text.js";

/** Source Sans has the Latin, Greek and Cyrillic scripts. A PDF's built-in fonts have only Latin-1. */
function fontFile(weight: string): Buffer {
  const { resolve } = createRequire(import.meta.url);
  return readFileSync(resolve(`source-sans/TTF/SourceSans3-${weight}.ttf`));
}
const FONTS = { regular: fontFile("Regular"), bold: fontFile("Semibold") };
const face = create(FONTS.regular);

function hasGlyph(character: string): boolean {
  return "hasGlyphForCodePoint" in face && face.hasGlyphForCodePoint(character.codePointAt(0) ?? 0);
}

const GAP = "[…]";
const COLOURS = { ink: "#1b2430", soft: "#56606e", rule: "#cfd5dd", warning: "#a3230f" };

/** In points, of which an A4 page has 487 between its margins. */
const MARGIN = 54;
type Column = { x: number; width: number; align?: "right" };
const FACT_COLUMNS: Column[] = [
  { x: 0, width: 104 },
  { x: 110, width: 377 },
];
const TRANSACTION_COLUMNS: Column[] = [
  { x: 0, width: 104 },
  { x: 110, width: 200 },
  { x: 314, width: 82, align: "right" },
  { x: 400, width: 87, align: "right" },
];
const SUM_COLUMNS: Column[] = [
  { x: 110, width: 200 },
  { x: 314, width: 173, align: "right" },
];

export function drawReceipt(receipt: ReceiptDocument, nowMs: number): Promise<Buffer> {
  let hasGaps = false;
  // A character with no glyph would be drawn as a box, and half of a word could read as another.
  const printable = (text: string): string =>
    tidy(text.replace(/\s/g, " "))
      .replace(/\S+/g, (word) => {
        if (Array.from(word).every(hasGlyph)) return word;
        hasGaps = true;
        return GAP;
      })
      .replaceAll(/(?<=\[…\]) \[…\]/g, "");

  const pdf = new PDFDocument({
    size: "A4",
    margin: MARGIN,
    lang: receipt.language,
    info: { Title: receipt.title, Creator: "Wayleave", CreationDate: new Date(nowMs) },
  });
  pdf.registerFont("regular", FONTS.regular).registerFont("bold", FONTS.bold);
  const style = (font: keyof typeof FONTS, size: number, colour = COLOURS.ink): typeof pdf =>
    pdf.font(font).fontSize(size).fillColor(colour);
  const write = (...lines: string[]): void => {
    for (const line of lines) pdf.text(printable(line), { lineGap: 1 });
  };
  // PDFKit's own tables cut off text that they have measured wrongly.
  const row = (cells: string[], columns: Column[]): void => {
    const parts = columns.map(({ x, ...options }, at) => {
      const lines = (cells[at] ?? "").split("\n").map(printable);
      const height = lines.reduce((sum, line) => sum + pdf.heightOfString(line, options), 0);
      return { x, options, lines, height };
    });
    const height = Math.max(...parts.map((part) => part.height));
    if (pdf.y + height > pdf.page.height - MARGIN) pdf.addPage();
    const top = pdf.y;
    for (const { x, options, lines } of parts) {
      pdf.y = top;
      for (const line of lines) pdf.text(line, MARGIN + x, pdf.y, options);
    }
    [pdf.x, pdf.y] = [MARGIN, top + height + 2];
  };
  const rule = (): void => {
    pdf.moveTo(MARGIN, pdf.y + 2).lineTo(pdf.page.width - MARGIN, pdf.y + 2);
    pdf.lineWidth(0.5).stroke(COLOURS.rule).y += 6;
  };

  style("bold", 24);
  write(receipt.title);
  style("regular", 12);
  write(receipt.subtitle);
  style("bold", 11, COLOURS.warning).moveDown(0.4);
  write(...receipt.warnings);

  style("regular", 10).moveDown(0.8);
  for (const { label, value } of receipt.facts) row([label, value], FACT_COLUMNS);
  for (const { title, lines } of receipt.items) {
    style("bold", 11).moveDown(0.8);
    write(title);
    style("regular", 10);
    write(...lines);
  }

  pdf.moveDown(1.5);
  receipt.transactions.forEach((cells, at) => {
    style(at === 0 ? "bold" : "regular", 10);
    row(cells, TRANSACTION_COLUMNS);
    rule();
  });
  receipt.sums.forEach(({ label, value }, at) => {
    style(at === 0 ? "bold" : "regular", 10);
    row([label, value], SUM_COLUMNS);
  });

  style("regular", 9, COLOURS.soft).moveDown(2);
  write(...receipt.notes);
  if (hasGaps) write(receipt.unprintable);
  pdf.end();
  return buffer(pdf);
}
