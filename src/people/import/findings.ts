/** A problem stops an import. A warning says what was left out or assumed. */
export type Finding = { code: string; rows: number[]; message: string };

/** Gathers the rows that share a message, so that one cause is reported once. */
export class Findings {
  readonly #byMessage = new Map<string, Finding>();

  add(code: string, rows: number | number[], message: string): void {
    const finding = this.#byMessage.get(message) ?? { code, rows: [], message };
    this.#byMessage.set(message, finding);
    for (const row of [rows].flat()) finding.rows.push(row);
  }

  get isEmpty(): boolean {
    return this.#byMessage.size === 0;
  }

  list(): Finding[] {
    return [...this.#byMessage.values()]
      .map((finding) => ({ ...finding, rows: [...new Set(finding.rows)].sort((a, b) => a - b) }))
      .sort((a, b) => (a.rows[0] ?? 0) - (b.rows[0] ?? 0));
  }
}

export type ImportFindings = { problems: Findings; warnings: Findings };

const DATE_OR_PHONE = /\d{1,4}[-/.]\w{1,3}[-/.]\d{2,4}|[+(]\d[\d\s().-]{7,}|\d{3}[ .-]\d{4}|\d{10}/;

/** A cell, for a message. In a shifted row any cell may hold a birth date or a phone number. */
export function quoted(cell: string): string {
  const short = cell.length > 100 ? `${cell.slice(0, 99).toWellFormed()}…` : cell;
  const hidden = DATE_OR_PHONE.test(short) && !/^\S+@\S+$|^[\da-f-]{36}$/i.test(short);
  return `"${(hidden ? short.replace(/\d/g, "#") : short).replaceAll("\n", " ")}"`;
}

/** "a, b, c and 4 more" */
export function someOf<Item>(items: Item[], limit: number, show: (item: Item) => string): string {
  const shown = items.slice(0, limit).map(show);
  if (items.length > limit) shown.push(`${(items.length - limit).toLocaleString("en-US")} more`);
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}
