// Verifies a stored trip just as `audit verify` does its export, and says what that shows in plain words.
import { z } from "zod";
import type { AuditFile } from "../../audit/file.js";
import { verifyExport, type Verification } from "../../audit/verify.js";
import { StoreError } from "../../store/db/store-error.js";
import { Refusal } from "../refusal.js";
import { exportTrip, type Archive } from "./audit-export.js";

export type TripCheck = {
  /** `doubtful`: nothing is known to be altered, but the check could not be finished. */
  result: "passed" | "doubtful" | "failed";
  headline: string;
  checked: string[];
  notChecked: string[];
  /** The first step that is at fault. `at` is null if it is gone, or has no time that can be read. */
  step: { seq: number; at: string | null; what: string | null } | null;
  toDo: string[];
};

const STEP_KINDS: Partial<Record<string, string>> = {
  opening: "the start of the trip",
  checkpoint: "the trip as an upgrade found it",
  event: "something that a person did or a supplier answered",
  late: "a supplier's late answer",
  listing: "a list of options",
  decision: "a decision",
  message: "a message that Wayleave sent",
  erased: "a note that text was erased",
};

const IF_ALTERED = [
  "Do not rely on this page for who approved or what was paid. Compare it with the trip's thread in the audit channel, and with the supplier.",
  "Export the record now, and keep the file.",
  "Tell whoever runs Wayleave's database. They can compare it with a backup, and find out who had access.",
];

/** An encrypted text no longer opens. */
export function isAltered(error: unknown): boolean {
  return error instanceof StoreError && error.code === "sealed_data_damaged";
}

/** Null when there is no such trip. `pasted` is a fingerprint, or the audit thread's whole line. */
export async function verifyTrip(
  archive: Archive,
  tripId: string,
  pasted = "",
): Promise<TripCheck | null> {
  const fingerprint = pasted.match(/\b[\da-f]{64}\b/gi)?.at(-1);
  if (pasted.trim() && !fingerprint)
    throw new Refusal(
      "bad_input",
      'That is not a fingerprint. Copy all 64 letters and digits that follow "Chain head" in the trip\'s audit thread, or leave the box empty.',
    );
  let file;
  try {
    file = await exportTrip(archive, tripId);
  } catch (error) {
    if (!isAltered(error)) throw error;
    const headline = "A stored message or typed text has been altered, and cannot be read.";
    return failure(headline, null, IF_ALTERED.toSpliced(1, 1));
  }
  if (!file) return null;
  // Through JSON, so that it is the very file that an export would be.
  const found = verifyExport(JSON.parse(JSON.stringify(file)), fingerprint?.toLowerCase());
  return found.ok ? passed(found, file) : failed(found.problem, file);
}

function failure(headline: string, step: TripCheck["step"], toDo = IF_ALTERED): TripCheck {
  return { result: "failed", headline, checked: [], notChecked: [], step, toDo };
}

function failed(
  { code, record: seq }: Extract<Verification, { ok: false }>["problem"],
  { records }: AuditFile,
): TripCheck {
  if (code === "unknown_head")
    return failure("That fingerprint is not in this trip's record.", null, [
      "Check that you copied it from this trip's own thread.",
      "If you did, the record has been rewritten, or restored from a backup that is older than that reply. Export it, and tell whoever runs Wayleave's database.",
    ]);
  if (seq === null)
    return failure(
      code === "rerun_differs"
        ? "The trip as it is stored is not the one that its recorded steps lead to."
        : "Something that is stored with the record has been altered.",
      null,
    );
  const faults: Partial<Record<typeof code, string>> = {
    record_removed: `Step ${seq} has been removed from the record.`,
    record_added: `Step ${seq} has been added to the record since.`,
    record_moved: `Step ${seq} is out of its place in the record.`,
    content_changed: `The text, options or policy behind step ${seq} have been altered or removed.`,
    rerun_differs: `Step ${seq} is not what Wayleave would have done, given the steps before it.`,
  };
  const record = records.find((one) => one.seq === seq);
  const kind = z.object({ kind: z.string() }).safeParse(record?.entry).data?.kind ?? "";
  return failure(faults[code] ?? `Step ${seq} has been altered since it was recorded.`, {
    seq,
    at: z.iso.datetime().safeParse(record?.at).data ?? null,
    what: (Object.hasOwn(STEP_KINDS, kind) && STEP_KINDS[kind]) || null,
  });
}

function passed(
  { records, rerun: { fromRecord }, erased, vouchedThrough }: Extract<Verification, { ok: true }>,
  { final }: AuditFile,
): TripCheck {
  const isWhole = final !== null && fromRecord !== null;
  const since = fromRecord === 1 ? "" : ` from step ${fromRecord} on`;
  const lines = (...all: (string | false)[]): string[] => all.filter((line) => line !== false);
  return {
    result: isWhole ? "passed" : "doubtful",
    headline: isWhole
      ? "The record is sound."
      : "The recorded steps are unaltered, but the trip could not be checked against them.",
    checked: lines(
      `None of its ${records} steps has been altered, removed, added or moved.`,
      `The messages, typed text, options and policy kept with them are the originals${erased > 0 ? ", but for what was erased" : ""}.`,
      fromRecord !== null &&
        `Each decision and policy check${since} was worked out again, and came out the same.`,
      isWhole && "Those steps lead to the trip just as it is stored.",
      vouchedThrough !== null &&
        `The fingerprint matches, so the first ${vouchedThrough} steps are as they were when it was posted.`,
    ),
    notChecked: lines(
      fromRecord !== 1 &&
        `An earlier release of Wayleave made the decisions${fromRecord ? ` before step ${fromRecord}` : ""}, so they were not worked out again.`,
      final === null && "The stored trip is damaged, so it could not be compared with its steps.",
      erased > 0 &&
        `${erased === 1 ? "One text was" : `${erased} texts were`} erased, on request or by age, as the record itself says. What was erased cannot be checked, nor can a policy check that rested on it.`,
      vouchedThrough === null
        ? "Someone with full access to the database could have rewritten the whole record. To rule that out, paste the fingerprint from the audit thread."
        : vouchedThrough < records &&
            `The fingerprint says nothing of what came after step ${vouchedThrough}, such as the sending of that reply itself.`,
      "People's names are today's, and the Transactions table is kept apart from the record.",
      "No record can show that a supplier told the truth, or who was holding an approver's phone.",
    ),
    step: null,
    toDo: isWhole
      ? []
      : [
          "Export the record, check the trip's orders at the supplier, and ask whoever runs Wayleave to restore the trip from a backup.",
        ],
  };
}
