import { useState, type ReactElement, type ReactNode } from "react";
import { Link } from "wouter";
import type { FirstRun, Step } from "../../../admin/first-run/steps.js";
import { call, refresh, useAction, useData } from "../api.js";
import { Badge, Button, Card, Problem, useFrame } from "../parts.js";
import { instant, label, type Tone } from "../words.js";

const STATES: Record<Step["state"], [string, Tone]> = {
  done: ["Done", "good"],
  to_do: ["To do", "warn"],
  unchecked: ["Not checked", "plain"],
};

export function FirstRunChecklist(): ReactNode {
  const { mayAct } = useFrame();
  const { data } = useData<FirstRun>("/first-run");
  const [ran, setRan] = useState<FirstRun | null>(null);
  const { run, busy, problem } = useAction();
  if (!data || data.steps.length === 0) return null;
  // Only the replica that ran the checks remembers them.
  const { steps, checkedAt } = ran && (ran.checkedAt ?? "") > (data.checkedAt ?? "") ? ran : data;
  const check = async (): Promise<void> => {
    setRan(await call<FirstRun>("POST", "/first-run/check", { run: true }));
    refresh();
  };
  const doneCount = steps.filter(({ state }) => state === "done").length;
  return (
    <Card
      title="Get ready for the first trip"
      note={
        <span aria-live="polite">
          {doneCount} of {steps.length} steps are done.{" "}
          {busy
            ? "Checking, which can take a minute."
            : checkedAt
              ? `Checked on ${instant(checkedAt)}.`
              : "The checks ask chat and your suppliers. They send and book nothing."}
        </span>
      }
      aside={
        mayAct && (
          <Button
            tone={checkedAt ? undefined : "primary"}
            aria-busy={busy}
            onClick={() => run(check)}
          >
            {checkedAt ? "Check again" : "Run the checks"}
          </Button>
        )
      }
    >
      <Problem text={problem} />
      <ol className="steps">
        {steps.map((step) => (
          <StepItem key={step.title} step={step} />
        ))}
      </ol>
    </Card>
  );
}

function StepItem({ step: { title, state, says, findings, link } }: { step: Step }): ReactElement {
  const [words, tone] = STATES[state];
  return (
    <li>
      <div className="row between">
        <h3>{title}</h3>
        <Badge tone={tone}>{words}</Badge>
      </div>
      <p className="soft">
        {says} {link && <Link to={link.to}>{link.label}</Link>}
      </p>
      {findings.map(({ name, detail, fix }) => (
        <p key={name} className="notice">
          <strong>{label(name)}:</strong> {`${detail}\n${fix}`}
        </p>
      ))}
    </li>
  );
}
