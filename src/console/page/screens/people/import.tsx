// Upload, preview, apply. What is applied is exactly what was previewed, or nothing.
import { useRef, useState, type ReactElement } from "react";
import type { FieldChange } from "../../../../people/import/preview.js";
import type { Import } from "../../../people/import.js";
import { ApiError, call, useAction, withQuery } from "../../api.js";
import { Button, Card, Field, Pair, Problem, Table, useFrame, type Column } from "../../parts.js";
import { label } from "../../words.js";

type Preview = { file: Blob; options: Record<string, string>; report: Import };
type Line = { what: string; name: string; email: string; details: string };

const COLUMNS: Column<Line>[] = [
  { head: "Change", cell: ({ what }) => what },
  { head: "Person", cell: ({ name, email }) => <Pair main={name}>{email}</Pair> },
  { head: "Details", cell: ({ details }) => details },
];

/** Where a file's field goes by another name on a person's page. */
const NAMES: Record<string, string> = {
  aliases: "other addresses",
  locale: "language",
  sign_in: "sign-in name",
  manager_key: "the id that managers go by",
};
const nameOf = (field: string): string => NAMES[field] ?? field.replaceAll("_", " ");

function describe({ field, from, to }: FieldChange): string {
  const show = (value: FieldChange["from"]): string => [value ?? []].flat().join(", ") || "none";
  return `${label(nameOf(field))}: ${to === undefined ? "changed" : `${show(from)} → ${show(to)}`}`;
}

function summaryOf({ counts: { added, changed, removed, unchanged } }: Import): string {
  return `${added} added, ${changed} changed, ${removed} removed, ${unchanged} unchanged`;
}

export function PeopleImport(): ReactElement {
  const { done } = useFrame();
  const form = useRef<HTMLFormElement>(null);
  const [preview, setPreview] = useState<Preview | null>(null);
  const { run, onSubmit, busy, problem } = useAction();

  async function look(fields: FormData): Promise<void> {
    const { file: chosen, ...rest } = Object.fromEntries(fields);
    const file = new Blob([await (chosen as File).arrayBuffer()]);
    const options = rest as Preview["options"];
    const report = await call<Import>("POST", withQuery("/people/import", options), file);
    setPreview({ file, options, report });
  }
  async function apply({ file, options, report: { previewId } }: Preview): Promise<void> {
    const query = { ...options, apply: "true", previewId: previewId ?? "" };
    const report = await call<Import>("POST", withQuery("/people/import", query), file).catch(
      (error: unknown) => {
        if (error instanceof ApiError && error.status === 409) setPreview(null);
        throw error;
      },
    );
    if (!report.applied) return setPreview({ file, options, report });
    setPreview(null);
    form.current?.reset();
    done(`Imported: ${summaryOf(report)}.`);
  }
  return (
    <Card
      title="Import"
      note="A CSV or Excel export of the whole company. Whoever is missing from it is deactivated."
    >
      <form
        ref={form}
        className="stack"
        onChange={() => setPreview(null)}
        onSubmit={onSubmit(look)}
      >
        <div className="filters">
          <Field label="HR export">
            <input type="file" name="file" required />
          </Field>
          <Button type="submit" aria-busy={busy}>
            Preview
          </Button>
        </div>
        <Options />
      </form>
      <Problem text={problem} />
      <div aria-live="polite" className="stack">
        {preview && <Findings report={preview.report} />}
      </div>
      {preview?.report.problems.length === 0 && (
        <>
          <Changes report={preview.report} />
          <div className="row">
            <Button tone="primary" aria-busy={busy} onClick={() => run(() => apply(preview))}>
              Apply the import
            </Button>
          </div>
        </>
      )}
    </Card>
  );
}

/** Each option names its command-line flag, since the import's messages refer to the flags. */
function Options(): ReactElement {
  return (
    <details>
      <summary>Options</summary>
      <div className="stack">
        <div className="filters">
          <Field label="Columns (--map)">
            <input name="map" placeholder="manager=Approver, grade=F" size={28} />
          </Field>
          <Field label="Worksheet (--sheet)">
            <input name="sheet" />
          </Field>
          <Field label="Dates (--date-order)">
            <select name="dateOrder">
              <option value="">Work it out</option>
              <option value="dmy">Day first</option>
              <option value="mdy">Month first</option>
            </select>
          </Field>
        </div>
        <div className="filters">
          <Field label="Unknown statuses that mean employed (--active-status)">
            <input name="activeStatus" placeholder="Separated by commas" size={28} />
          </Field>
          <Field label="Unknown statuses that mean a leaver (--leaver-status)">
            <input name="leaverStatus" placeholder="Separated by commas" size={28} />
          </Field>
        </div>
        <label>
          <input type="checkbox" name="allowUnknownManagers" value="true" /> Import people whose
          manager is not in the file (--allow-unknown-managers)
        </label>
        <label>
          <input type="checkbox" name="allowMassDeactivation" value="true" /> Go ahead though a
          country, a department or over a tenth of the company would leave
          (--allow-mass-deactivation)
        </label>
      </div>
    </details>
  );
}

function Findings({ report }: { report: Import }): ReactElement {
  const { problems, warnings, columns, unusedColumns } = report;
  return (
    <>
      <h3>
        {problems.length > 0
          ? "This file cannot be imported"
          : `Not saved yet: ${summaryOf(report)}`}
      </h3>
      {[...problems, ...warnings].map((text, index) => (
        <p key={index} className={`notice ${index < problems.length ? "bad" : "warn"}`}>
          {text}
        </p>
      ))}
      {columns.length > 0 && (
        <p className="soft">
          Read {columns.map(({ field, header }) => `${nameOf(field)} from “${header}”`).join(", ")}.
        </p>
      )}
      {unusedColumns.length > 0 && (
        <p className="soft">Not used: {unusedColumns.map((it) => `“${it}”`).join(", ")}.</p>
      )}
    </>
  );
}

function Changes({ report }: { report: Import }): ReactElement {
  const { added, changed, removed, counts } = report;
  const lines = [
    ...removed.map((person) => ({
      ...person,
      what: "Removed",
      details: "Can no longer book or approve",
    })),
    ...changed.map((person) => ({
      ...person,
      what: "Changed",
      details: person.changes.map(describe).join("; "),
    })),
    ...added.map((person) => ({
      ...person,
      what: "Added",
      details: person.manager ? `Reports to ${person.manager}` : "No manager",
    })),
  ];
  const unlisted = counts.added + counts.changed + counts.removed - lines.length;
  return (
    <>
      {lines.length > 0 && <Table label="Changes" columns={COLUMNS} rows={lines} />}
      {unlisted > 0 && <p className="soft">And {unlisted.toLocaleString("en")} more.</p>}
    </>
  );
}
