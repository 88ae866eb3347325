import { useEffect, useRef, useState, type ReactElement } from "react";
import { Link } from "wouter";
import type { AppliedPolicy, Checked, PolicyPage as Shown, Replayed } from "../../policy.js";
import { call, useAction, useData, useDebounced, withQuery } from "../api.js";
import { replacePage, useQuery } from "../navigation.js";
import { Badge, Button, Card, Dialog, Loaded, Page, Problem, useFrame } from "../parts.js";
import { ReplayCard } from "./replay.js";
import { counted, instant } from "../words.js";

type Draft = { yaml: string; basedOn: string; replaces: string };

/** Unsaved drafts, by the version that each started from. They survive a visit to another page. */
const drafts = new Map<string, Draft>();
addEventListener("beforeunload", (event) => drafts.size > 0 && event.preventDefault());

export function PolicyPage(): ReactElement {
  const [{ version }] = useQuery();
  const shown = useData<Shown>(withQuery("/policy", { version }));
  return (
    <Page
      title="Policy"
      intro="A change holds for new searches. Trips keep the version that judged them."
    >
      <Loaded from={shown}>
        {(policy) => {
          const name = policy.version === policy.current ? "current" : policy.version;
          return <Editor key={name} name={name} policy={policy} />;
        }}
      </Loaded>
    </Page>
  );
}

function useCheck(draft: Draft, isWanted: boolean): Checked | null {
  const [last, setLast] = useState<(Checked & { yaml: string }) | null>(null);
  const { basedOn } = draft;
  const yaml = useDebounced(draft.yaml, 300);
  useEffect(() => {
    let isCurrent = isWanted;
    if (isWanted) {
      void call<Checked>("POST", "/policy/check", { yaml, basedOn })
        .catch(({ message }: Error) => ({ problems: [{ line: 1, message }], examples: [] }))
        .then((checked) => isCurrent && setLast({ ...checked, yaml }));
    }
    return () => void (isCurrent = false);
  }, [yaml, basedOn, isWanted]);
  return last?.yaml === draft.yaml ? last : null;
}

function Editor({ name, policy }: { name: string; policy: Shown }): ReactElement {
  const { mayAct, done } = useFrame();
  const [edited, setEdited] = useState(drafts.get(name));
  const draft = edited ?? { yaml: policy.yaml, basedOn: policy.version, replaces: policy.current };
  const checked = useCheck(draft, mayAct);
  const [replay, setReplay] = useState<{ yaml: string; result: Replayed } | null>(null);
  const [asking, setAsking] = useState(false);
  const replaying = useAction();
  const area = useRef<HTMLTextAreaElement>(null);

  const keep = (next: Draft | undefined): void => {
    if (next) drafts.set(name, next);
    else drafts.delete(name);
    setEdited(next);
  };
  const lines = draft.yaml.split("\n");
  const showLine = (line: number): void => {
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    area.current?.focus();
    area.current?.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    area.current?.previousElementSibling?.children[line - 1]?.scrollIntoView({ block: "center" });
  };
  const isValid = checked?.problems.length === 0;
  const isCurrent = name === "current";
  const replayed = replay?.yaml === draft.yaml ? replay.result : null;
  const runReplay = async (): Promise<void> =>
    setReplay({ yaml: draft.yaml, result: await call("POST", "/policy/replay", draft) });

  return (
    <>
      {policy.warnings.map((warning) => (
        <p key={warning} className="notice warn">
          {warning}
        </p>
      ))}
      <div className="split">
        <Card
          title={policy.name}
          note={`Version ${policy.version}`}
          aside={
            <Badge tone={edited || !isCurrent ? "warn" : "good"}>
              {edited ? "Edited, not applied" : isCurrent ? "In force" : "An earlier version"}
            </Badge>
          }
        >
          <div className="editor">
            <div className="gutter" aria-hidden>
              {lines.map((_, index) => (
                <div
                  key={index}
                  className={checked?.problems.some(({ line }) => line === index + 1) ? "bad" : ""}
                >
                  {index + 1}
                </div>
              ))}
            </div>
            <textarea
              ref={area}
              aria-label="The policy, in YAML"
              aria-invalid={checked ? !isValid : undefined}
              readOnly={!mayAct}
              spellCheck={false}
              wrap="off"
              rows={lines.length + 1}
              value={draft.yaml}
              onChange={({ target: { value: yaml } }) =>
                keep(yaml === policy.yaml ? undefined : { ...draft, yaml })
              }
            />
          </div>
        </Card>
        <div className="stack">
          {mayAct && (
            <Card title="Check">
              <Findings checked={checked} showLine={showLine} />
              <Problem text={replaying.problem} />
              <div className="row">
                <Button
                  disabled={!isValid}
                  aria-busy={replaying.busy}
                  onClick={() => replaying.run(runReplay)}
                >
                  Replay on past trips
                </Button>
                <Button
                  tone="primary"
                  disabled={!isValid || (isCurrent && !edited)}
                  onClick={() => setAsking(true)}
                >
                  Apply
                </Button>
                {edited && (
                  <Button tone="quiet" onClick={() => keep(undefined)}>
                    Discard changes
                  </Button>
                )}
              </div>
            </Card>
          )}
          <Versions policy={policy} />
        </div>
      </div>
      {replayed && <ReplayCard replay={replayed} />}
      {asking && (
        <Dialog
          title="Apply this policy?"
          confirm="Apply now"
          onClose={() => setAsking(false)}
          submit={async () => {
            const applied = await call<AppliedPolicy>("POST", "/policy/apply", draft);
            keep(undefined);
            replacePage("/policy");
            done(
              `${applied.name}, version ${applied.version}, is now the policy. An earlier one still holds for ${counted(applied.waiting, "waiting request")}.`,
            );
          }}
        >
          <p>
            It holds at once, for whatever a traveller has not yet confirmed.{" "}
            {replayed
              ? `It would have changed ${replayed.changed} of ${counted(replayed.trips, "past trip")}.`
              : "You have not replayed it on past trips."}
          </p>
        </Dialog>
      )}
    </>
  );
}

function Findings(props: { checked: Checked | null; showLine(line: number): void }): ReactElement {
  const { problems = [], examples = [] } = props.checked ?? {};
  return (
    <div aria-live="polite" className="stack">
      {!props.checked && <p className="notice">Checking…</p>}
      {props.checked && problems.length === 0 && (
        <p className="notice good">
          Valid{examples.length > 0 && `, and ${counted(examples.length, "example")} passed`}.
        </p>
      )}
      {problems.map(({ line, message }, index) => (
        <p key={index} className="notice bad">
          <button type="button" className="link" onClick={() => props.showLine(line)}>
            Line {line}
          </button>
          : {message}
        </p>
      ))}
    </div>
  );
}

function Versions({ policy }: { policy: Shown }): ReactElement {
  return (
    <Card title="Versions">
      {policy.versions.length === 0 && <p className="soft">None yet: the starter policy holds.</p>}
      <ol className="stack">
        {policy.versions.map(({ version, name, appliedAt }, index) => (
          <li key={index}>
            <Link to={withQuery("/policy", { version: index === 0 ? "" : version })}>{name}</Link>{" "}
            {index === 0 && <Badge tone="good">In force</Badge>}
            <small>
              {version} · {instant(appliedAt)}
            </small>
          </li>
        ))}
        {policy.versions.length > 0 && (
          <li>
            <Link to={withQuery("/policy", { version: policy.starter })}>Starter policy</Link>
            <small>{policy.starter} · built in</small>
          </li>
        )}
      </ol>
    </Card>
  );
}
