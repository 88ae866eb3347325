// Loading the directory from an HR export.
import { z } from "zod";
import { importPeople } from "../../admin/people.js";
import { HttpError } from "../../api/http/errors.js";
import { FIELDS } from "../../people/import/columns/fields.js";
import { describeFinding, type ImportReport } from "../../people/import/report.js";
import { parseInput, type ApiRequest } from "../handler.js";

export type Import = Pick<
  ImportReport,
  "applied" | "previewId" | "source" | "columns" | "unusedColumns" | "changed" | "removed"
> & {
  added: ImportReport["people"];
  counts: Record<"added" | "changed" | "removed" | "unchanged", number>;
  problems: string[];
  warnings: string[];
};

const MOST_LISTED = 100;

const flag = z.stringbool().default(false);
const listSchema = z.string().transform((text) => text.split(",").filter((it) => it.trim() !== ""));
const mapSchema = z
  .string()
  .transform((text) =>
    text
      .split(new RegExp(`,\\s*(?=(?:${FIELDS.join("|")})\\s*=)`))
      .map((choice) => /^\s*(?<field>\w+)\s*=\s*(?<column>.*?)\s*$/s.exec(choice)?.groups ?? {}),
  )
  .pipe(
    z.array(
      z.object({
        field: z.enum(FIELDS, `Write field=Column, with one of: ${FIELDS.join(", ")}.`),
        column: z.string().default(""),
      }),
    ),
  );
const optionsSchema = z.object({
  apply: flag,
  previewId: z.string().optional(),
  activeStatus: listSchema.optional(),
  leaverStatus: listSchema.optional(),
  map: mapSchema.optional(),
  sheet: z.string().optional(),
  dateOrder: z.enum(["dmy", "mdy"]).optional(),
  allowUnknownManagers: flag,
  allowMassDeactivation: flag,
});

/** A preview, unless `apply` is set. With the preview's `previewId`, a stale one is refused. */
export async function importFile(request: ApiRequest): Promise<Import> {
  const { apply, ...options } = parseInput(optionsSchema, request.query);
  if (!Buffer.isBuffer(request.body) || request.body.length === 0)
    throw new HttpError(400, "bad_input", "The file is empty. Export it again.");
  const report = await importPeople(request.engine, request.body, {
    ...options,
    dryRun: !apply,
    admins: request.engine.admins,
    importerId: request.user.personId,
  });
  const stale = report.problems.find(({ code }) => code === "stale_preview");
  if (stale) throw new HttpError(409, stale.code, stale.message);
  const { applied, previewId, source, columns, unusedColumns, added, changed, removed } = report;
  if (applied) {
    const detail = `${added.length} added, ${changed.length} changed, ${removed.length} removed`;
    await request.audit({ action: "imported_people", detail });
  }
  const shown = new Set(added.slice(0, MOST_LISTED).map(({ email }) => email));
  return {
    applied,
    previewId,
    source,
    columns,
    unusedColumns,
    added: report.people.filter(({ email }) => shown.has(email)),
    changed: changed.slice(0, MOST_LISTED),
    removed: removed.slice(0, MOST_LISTED),
    counts: {
      added: added.length,
      changed: changed.length,
      removed: removed.length,
      unchanged: report.unchangedCount,
    },
    problems: report.problems.slice(0, MOST_LISTED).map(describeFinding),
    warnings: report.warnings.slice(0, MOST_LISTED).map(describeFinding),
  };
}
