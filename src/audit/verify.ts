// Checks an export with nothing but the file, and perhaps a head that was posted in the thread.
import { z } from "zod";
import { canonicalJson } from "../travel/canonical.js";
import { MACHINE_VERSION, snapshotSchema, statusOf } from "../trip/machine.js";
import { findBreak, type Break } from "./chain.js";
import { digestOf } from "./digest.js";
import { entriesIn, erasedEntrySchema, listingEntrySchema, sealedIn } from "./entries.js";
import { auditFileSchema, FORMAT, FORMAT_VERSION, type AuditFile } from "./file.js";
import { rejudge } from "./rejudge.js";
import { replay } from "./replay.js";

type Problem = {
  code:
    | "not_an_export"
    | "newer_format"
    | `record_${Break["how"]}`
    | "content_changed"
    | "unknown_head"
    | "rerun_differs"
    | "file_changed";
  /** The first record that is at fault, when one is. */
  record: number | null;
  message: string;
};

/** `fromRecord` is the opening or checkpoint that it began at, and null when nothing was re-run. */
type Rerun = { fromRecord: number | null; events: number; verdicts: number };

export type Verification =
  | { ok: false; problem: Problem }
  | {
      ok: true;
      tripId: string;
      records: number;
      head: string;
      /** The record whose hash was given as the posted head. */
      vouchedThrough: number | null;
      rerun: Rerun;
      /** How many sealed values were erased, each with a record that says so. */
      erased: number;
      /** What was not re-run, and why. */
      notRerun: string[];
    };

const labelSchema = z.looseObject({ format: z.literal(FORMAT), version: z.int() });
/** Loose, so that a record of the wrong shape is still named. */
const chainSchema = z.object({
  records: z.array(z.custom<Record<string, unknown>>((value) => value !== null).catch({})),
  head: auditFileSchema.shape.head,
});

const BREAKS: Record<Break["how"], string> = {
  changed: "was changed",
  removed: "was removed",
  added: "was added",
  moved: "was moved",
};

export function verifyExport(json: unknown, postedHead?: string): Verification {
  const { data: label } = labelSchema.safeParse(json);
  if (!label)
    return failed("not_an_export", null, 'This is not a file from "wayleave audit export".');
  if (label.version > FORMAT_VERSION)
    return failed(
      "newer_format",
      null,
      `This file has format ${label.version}. Verify it with a newer Wayleave.`,
    );

  const { data: chain } = chainSchema.safeParse(json);
  const broken = chain && findBreak(chain.records, chain.head);
  if (broken)
    return failed(
      `record_${broken.how}`,
      broken.seq,
      `Record ${broken.seq} ${BREAKS[broken.how]}.`,
    );

  const { data: file, error } = auditFileSchema.safeParse(json);
  if (!file) {
    const where = error.issues[0]?.path.join(".") || "the top level";
    return failed("file_changed", null, `The file was changed: ${where} does not fit the schema.`);
  }
  const posted = file.records.find(({ hash }) => hash === postedHead);
  if (postedHead !== undefined && !posted) {
    return failed(
      "unknown_head",
      null,
      "No record has that head. The chain was rewritten or cut short, or the head is another trip's, or it was posted after this export.",
    );
  }

  const erased = new Set(
    entriesIn(file.records, erasedEntrySchema).flatMap(({ digests }) => digests),
  );
  const altered = alteredContent(file, erased);
  if (altered) return altered;
  const rerun = runAgain(file);
  if ("problem" in rerun) return rerun;

  const { checksum, ...content } = label;
  if (checksum !== digestOf(content) || file.tripId !== file.records[0]?.tripId)
    return failed(
      "file_changed",
      null,
      "The records are whole, but something else in the file was changed.",
    );
  return {
    ok: true,
    tripId: file.tripId,
    records: file.records.length,
    head: file.head.hash,
    vouchedThrough: posted?.seq ?? null,
    erased: erased.size,
    ...rerun,
  };
}

type Failed = Extract<Verification, { ok: false }>;

function failed(code: Problem["code"], record: number | null, message: string): Failed {
  return { ok: false, problem: { code, record, message } };
}

/** What is stored beside the chain must be just what the chain's digests name. */
function alteredContent(file: AuditFile, erased: ReadonlySet<string>): Failed | null {
  const listings = entriesIn(file.records, listingEntrySchema);
  const claims = [
    ...[...sealedIn(file.records)].map(([digest, seq]) => ({
      seq,
      in: "sealed" as const,
      key: digest,
      digest,
    })),
    ...listings.map(({ seq, id, digest }) => ({ seq, in: "listings" as const, key: id, digest })),
    ...listings.flatMap(({ seq, policy }) =>
      policy ? [{ seq, in: "policies" as const, key: policy.version, digest: policy.digest }] : [],
    ),
  ].toSorted((a, b) => a.seq - b.seq);
  const names = { sealed: "sealed text", listings: "listing", policies: "policy" };

  for (const { seq, in: section, key, digest } of claims) {
    const value = file[section][key];
    if (value === undefined ? erased.has(key) : digestOf(value) === digest) continue;
    const how = value === undefined ? "removed" : "changed";
    return failed("content_changed", seq, `The ${names[section]} of record ${seq} was ${how}.`);
  }
  for (const section of ["sealed", "listings", "policies"] as const) {
    const named = new Set(claims.flatMap((claim) => (claim.in === section ? [claim.key] : [])));
    if (Object.keys(file[section]).some((key) => !named.has(key)))
      return failed("content_changed", null, `A ${names[section]} was added that no record names.`);
  }
  return null;
}

function runAgain(file: AuditFile): Failed | { rerun: Rerun; notRerun: string[] } {
  const differs = ({ seq, why }: { seq: number; why: string }): Failed =>
    failed("rerun_differs", seq, `Record ${seq} ${why}.`);
  const run = replay(file.records);
  const judged = rejudge(file, run.steps);
  if (judged.kind === "differs") return differs(judged);
  if (run.kind === "differs") return differs(run);

  const notRerun: string[] = [];
  if (judged.erased.length > 0)
    notRerun.push(
      `The verdicts of record ${judged.erased.join(", ")}: the facts that they rest on were erased.`,
    );
  const fromRecord = run.kind === "complete" ? run.fromSeq : (run.steps[0]?.seq ?? null);
  if (run.kind === "complete" && run.fromSeq > 1)
    notRerun.push(
      `The events and verdicts before record ${run.fromSeq}: an earlier version of the machine made them. That record is the trip as the upgrade found it.`,
    );
  if (run.kind === "otherVersion") {
    notRerun.push(
      `The events and verdicts from record ${run.seq} on, and the final state: machine version ${run.machine} made them, and this is version ${MACHINE_VERSION}.`,
    );
  } else if (file.final === null) {
    notRerun.push("The final state: the file has none, as the stored trip was damaged.");
  } else {
    const snapshot = snapshotSchema.safeParse(run.snapshot).data;
    if (canonicalJson(file.final) !== canonicalJson({ status: statusOf(run.snapshot), snapshot }))
      return failed(
        "rerun_differs",
        null,
        "The final state is not the one that the events lead to.",
      );
  }
  return { rerun: { fromRecord, events: run.steps.length, verdicts: judged.verdicts }, notRerun };
}
