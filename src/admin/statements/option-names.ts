// Messages about a statement name the command's flags. The console's page has fields in their place.

export const FIELD_NAMES = {
  "date-order": "Dates",
  charges: "A charge is",
  currency: "Currency",
  "amount-column": "Billed amounts",
  sheet: "Worksheet",
} as const;

export function withFieldNames(message: string): string {
  return Object.entries(FIELD_NAMES).reduce(
    (text, [flag, field]) =>
      text
        .replace(
          new RegExp(
            `--${flag} (?:\\w+ \\()?([\\w ]+?)\\)? or --${flag} (?:\\w+ \\()?([\\w ]+)\\)?`,
          ),
          `$1 or $2 under "${field}"`,
        )
        .replace(new RegExp(`as in --${flag} (\\w+)`), `such as $1, under "${field}"`)
        .replace(`with --${flag}`, `under "${field}"`)
        .replace(`(--${flag})`, `(see "${field}" under Options)`),
    message,
  );
}
