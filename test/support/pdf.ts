import { extractText } from "unpdf";

/** The text of every page, as a PDF reader finds it, with single spaces. */
export async function textOfPdf(pdf: Response | Uint8Array): Promise<string> {
  const bytes = new Uint8Array(pdf instanceof Response ? await pdf.arrayBuffer() : pdf);
  const { text } = await extractText(bytes);
  return text.join(" ").replace(/\s+/g, " ");
}
