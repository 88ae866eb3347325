// Every version, what it changed, and going back to one.
import { useState, type ReactElement } from "react";
import type { PolicyVersion } from "../../../../admin/policy.js";
import type { AppliedPolicy, Comparison, PolicyPage } from "../../../policy.js";
import { call, useAction, useData, withQuery } from "../../api.js";
import { Badge, Button, Card, Loaded, Problem, useFrame } from "../../parts.js";
import { counted, instant } from "../../words.js";
import { Changes } from "./difference.js";

const AT_FIRST = 20;

export function versionName(number: number): string {
  return number === 0 ? "the starter policy" : `version ${number}`;
}

export function appliedWords({ number, changed, waiting }: AppliedPolicy): string {
  if (!changed) return "That was already the policy, so nothing has changed.";
  const kept =
    waiting > 0 ? ` An earlier one still holds for ${counted(waiting, "waiting request")}.` : "";
  return `Version ${number} is now the policy.${kept}`;
}

export function Compared({ from, to }: { from?: string; to?: string }): ReactElement {
  const comparison = useData<Comparison>(withQuery("/policy/compare", { from, to }));
  return <Loaded from={comparison}>{(difference) => <Changes difference={difference} />}</Loaded>;
}

function Text({ number }: { number: number }): ReactElement {
  const comparison = useData<Comparison>(`/policy/compare?from=${number}&to=${number}`);
  return <Loaded from={comparison}>{({ yaml }) => <pre className="excerpt">{yaml}</pre>}</Loaded>;
}

/** Its content is fetched only once it is opened. */
function Unfold({
  title,
  isOpen = false,
  children,
}: {
  title: string;
  isOpen?: boolean;
  children: ReactElement;
}): ReactElement {
  const [isShown, setShown] = useState(isOpen);
  return (
    <details open={isShown} onToggle={({ currentTarget }) => setShown(currentTarget.open)}>
      <summary>{title}</summary>
      {isShown && children}
    </details>
  );
}

function Version({
  policy,
  number,
  entry,
}: {
  policy: PolicyPage;
  number: number;
  entry?: PolicyVersion;
}): ReactElement {
  const { mayAct, done } = useFrame();
  const { run, busy, problem } = useAction();
  const isInForce = number === policy.versions.length;
  const differs = !isInForce && entry?.version !== policy.version;
  const rollBack = async (): Promise<void> => {
    const applied = await call<AppliedPolicy>("POST", "/policy/rollback", {
      number,
      replaces: policy.version,
    });
    done(
      (applied.changed ? `Rolled back to ${versionName(number)}. ` : "") + appliedWords(applied),
    );
  };
  return (
    <li className="part stack">
      <div className="row between">
        <div>
          <h3>
            {entry ? `Version ${number}` : "Starter policy"}{" "}
            {isInForce && <Badge tone="good">In force</Badge>}
          </h3>
          <small>
            {entry ? (
              <>
                <bdi>{entry.name}</bdi> · {instant(entry.appliedAt)} ·{" "}
                <bdi>{entry.author ?? "no author recorded"}</bdi>
              </>
            ) : (
              "Built in"
            )}
          </small>
        </div>
        {mayAct && differs && (
          <Button aria-busy={busy} onClick={() => run(rollBack)}>
            Roll back to {versionName(number)}
          </Button>
        )}
        <Problem text={problem} />
      </div>
      {typeof entry?.restores === "number" && <p>Rolled back to {versionName(entry.restores)}.</p>}
      {entry?.note && (
        <p>
          “<bdi>{entry.note}</bdi>”
        </p>
      )}
      <div>
        {entry && (
          <Unfold title="What it changed" isOpen={isInForce}>
            <Compared from={String(number - 1)} to={String(number)} />
          </Unfold>
        )}
        {differs && (
          <Unfold title="What rolling back to it would change">
            <Compared from={policy.version} to={String(number)} />
          </Unfold>
        )}
        <Unfold title="Its whole text">
          <Text number={number} />
        </Unfold>
      </div>
    </li>
  );
}

export function Versions({ policy }: { policy: PolicyPage }): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  const { versions } = policy;
  const note =
    versions.length > 0
      ? "A rollback is a new version, so it can be undone in the same way."
      : "Each time that a policy is applied, it is listed here with who changed what.";
  const list = (entries: PolicyVersion[]): ReactElement[] =>
    entries.map((entry) => (
      <Version key={entry.number} policy={policy} number={entry.number} entry={entry} />
    ));
  return (
    <Card title="Versions" note={note}>
      <ol className="stack">
        {list(showsAll ? versions : versions.slice(0, AT_FIRST))}
        {(showsAll || versions.length <= AT_FIRST) && <Version policy={policy} number={0} />}
      </ol>
      {!showsAll && versions.length > AT_FIRST && (
        <div className="row">
          <Button onClick={() => setShowsAll(true)}>Show older versions</Button>
        </div>
      )}
    </Card>
  );
}
