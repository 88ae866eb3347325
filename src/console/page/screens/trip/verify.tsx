import { useState, type ReactElement } from "react";
import type { TripCheck } from "../../../../admin/trips/verify.js";
import type { TripPage } from "../../../trips.js";
import { call, useAction, withQuery } from "../../api.js";
import { Button, Card, Field, Problem } from "../../parts.js";
import { instant } from "../../words.js";

const TONES = { passed: "good", doubtful: "warn", failed: "bad" };

export function Verify({ trip }: { trip: TripPage }): ReactElement {
  const [check, setCheck] = useState<TripCheck | null>(null);
  const action = useAction();
  const verify = action.onSubmit(async (fields) => {
    setCheck(null);
    const head = fields.get("head") as string;
    setCheck(await call("GET", withQuery(`/trips/${trip.id}/verify`, { head })));
  });
  return (
    <Card
      title="Verify the record"
      note="Checks that the trip's recorded steps were not altered afterwards, and that each decision follows from them and the policy."
    >
      <form className="filters" onSubmit={verify}>
        <div className="search">
          <Field label="Fingerprint from the audit thread (optional)">
            <input
              name="head"
              maxLength={1000}
              autoComplete="off"
              placeholder="Paste the last line of its latest reply"
            />
          </Field>
        </div>
        <Button type="submit" aria-busy={action.busy}>
          Verify
        </Button>
        <Problem text={action.problem} />
      </form>
      <div role="status" className="stack">
        {check && <Result check={check} trip={trip} />}
      </div>
    </Card>
  );
}

function Result({ check, trip }: { check: TripCheck; trip: TripPage }): ReactElement {
  const { step } = check;
  const told = trip.timeline.find(({ seq }) => seq === step?.seq);
  return (
    <>
      <p className={`notice ${TONES[check.result]}`}>
        <strong>{check.headline}</strong>
        {step?.what && ` It is ${step.what}${step.at ? `, dated ${instant(step.at)}` : ""}.`}
        {told?.kind === "decision" && ` It now reads: “${told.line}”`}
      </p>
      <Points title="What was checked" lines={check.checked} />
      <Points title="What was not" lines={check.notChecked} />
      <Points title="What to do" lines={check.toDo} />
    </>
  );
}

function Points({ title, lines }: { title: string; lines: string[] }): ReactElement | null {
  if (lines.length === 0) return null;
  return (
    <div>
      <h3>{title}</h3>
      <ul className="points">
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </div>
  );
}
