// Loading the directory from an HR export, and listing it.
import { z } from "zod";
import { FIELDS } from "../people/import/columns/fields.js";
import { reportAlone, reportOf, type ImportReport } from "../people/import/report.js";
import { readRoster } from "../people/import/roster.js";
import { importRoster } from "../store/people/directory.js";
import { localDateAt } from "../travel/dates.js";
import { exportDirectory, isDownload } from "./directory/export.js";
import { operation, type StorageContext } from "./operation.js";

export const importOptionsSchema = z.object({
  dryRun: z.boolean().default(false),
  map: z.array(z.object({ field: z.enum(FIELDS), column: z.string() })).optional(),
  sheet: z.string().optional(),
  dateOrder: z.enum(["dmy", "mdy"]).optional(),
  allowUnknownManagers: z.boolean().default(false),
  allowMassDeactivation: z.boolean().default(false),
  activeStatus: z.array(z.string()).optional(),
  leaverStatus: z.array(z.string()).optional(),
});
export type ImportOptions = z.infer<typeof importOptionsSchema>;

export async function importPeople(
  context: StorageContext,
  file: Buffer,
  options: ImportOptions & { admins: string[]; previewId?: string; importerId?: string },
): Promise<ImportReport> {
  const reading = await readRoster(file, {
    ...options,
    today: localDateAt(context.nowMs(), "UTC"),
    provisioned: await context.database.prisma.person.findMany({
      where: { provisioned: true },
      select: { email: true, aliases: true, name: true, employeeId: true, active: true },
    }),
  });
  // A faulty file is not compared, since the rows that could not be read would show as leavers.
  if (reading.problems.length > 0) return reportAlone(reading);
  const headers = [...reading.columns.map(({ header }) => header), ...reading.unusedColumns];
  const result = await importRoster(context, reading.roster, {
    ...options,
    isDownload: isDownload(headers),
  });
  return reportOf(reading, result);
}

export const exportPeople = operation(z.object({}), exportDirectory);
