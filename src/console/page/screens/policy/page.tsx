// The policy: as sentences or as YAML, both of one draft, with a trip to try and its versions.
import { useEffect, useMemo, useState, type ReactElement } from "react";
import type { Draft } from "../../../../admin/policy-editing/drafts.js";
import type { Fix } from "../../../../policy/editing/plain.js";
import type { PolicyForm } from "../../../../policy/form/form.js";
import type { PolicyPage as Shown, Replayed } from "../../../policy.js";
import { call, useAction, useData, withQuery } from "../../api.js";
import { useQuery } from "../../navigation.js";
import { Badge, Button, Empty, Loaded, Page, Problem, Tabs, useFrame } from "../../parts.js";
import "../../styles/policy.css";
import { DraftBar, Overtaken } from "./applying.js";
import { FormContext } from "./blanks.js";
import { useDraft, useReview } from "./draft.js";
import { Findings } from "./findings.js";
import { SentenceForm } from "./form.js";
import { ReplayCard } from "./replay.js";
import { TryTrip } from "./try-trip.js";
import { versionName, Versions } from "./versions.js";
import { YamlEditor } from "./yaml.js";

const VIEWS = { rules: "Rules", yaml: "YAML", try: "Try a trip", versions: "Versions" };

export function PolicyPage(): ReactElement {
  const shown = useData<Shown>("/policy");
  const inForce = shown.data && (
    <Badge tone="good">In force: {versionName(shown.data.versions.length)}</Badge>
  );
  return (
    <Page
      title="Policy"
      intro="A change holds for whatever a traveller has not yet confirmed."
      aside={inForce}
    >
      <Loaded from={shown}>{(policy) => <Editor policy={policy} />}</Loaded>
    </Page>
  );
}

function Editor({ policy }: { policy: Shown }): ReactElement {
  const { mayAct, done } = useFrame();
  const [{ view: asked = "" }, setQuery] = useQuery();
  const views = Object.entries(VIEWS).filter(([key]) => mayAct || key !== "try");
  const view = views.find(([key]) => key === asked)?.[0] ?? "rules";
  const [stored, store] = useDraft(policy.readerId);
  const edited = mayAct ? stored : null;
  const untouched = useMemo(
    (): Draft => ({ basedOn: policy.version, yaml: policy.yaml }),
    [policy.version, policy.yaml],
  );
  const draft = edited ?? untouched;
  const reviewing = useReview(mayAct ? draft : null, policy);
  const { review, isFresh } = reviewing;
  const [target, setTarget] = useState<{ line: number } | null>(null);
  const [replay, setReplay] = useState<{ of: Draft; against: string; result: Replayed } | null>(
    null,
  );
  const fixing = useAction();
  useEffect(() => {
    if (view !== "yaml") setTarget(null);
  }, [view]);

  const keep = (next: Draft | null): void => {
    const isFormAsItWas = !next?.form || JSON.stringify(next.form) === JSON.stringify(policy.form);
    store(next?.yaml === policy.yaml && isFormAsItWas ? null : next);
  };
  const showLine = (line: number): void => {
    setQuery({ view: "yaml" });
    setTarget({ line });
  };
  const applyFix = ({ changes }: Fix): void =>
    fixing.run(async () => keep(await call<Draft>("POST", "/policy/edit", { ...draft, changes })));
  const keepStarter = (): void =>
    fixing.run(async () => {
      await call("POST", "/policy/apply", untouched);
      done("The starter policy is now your own. You can change it at any time.");
    });

  // Each view is shown only once it has caught up with the other, so neither can undo an edit.
  const form = edited ? (edited.form ?? (isFresh ? review?.form : undefined)) : policy.form;
  // Until then the last form stays, out of reach, so that the page does not jump.
  const drawn = form === undefined && !reviewing.failure ? review?.form : form;
  const yaml = draft.form ? (isFresh ? review?.yaml : undefined) : draft.yaml;
  const currency = drawn?.fields["currency"] ?? "";
  const replayed = replay?.of === draft && replay.against === policy.version ? replay.result : null;
  const waiting = reviewing.failure ? (
    <Empty title="This view is waiting for the check">
      Your draft is safe, and you can go on with it in the other view.
    </Empty>
  ) : (
    <p className="loading soft">Loading…</p>
  );

  const sentences = (shown: PolicyForm): ReactElement => (
    <FormContext
      value={{
        form: shown,
        mayEdit: mayAct,
        currency,
        problems: review?.problems ?? [],
        meanings: new Map(review?.meanings),
        editAsText: (find) => showLine(find(review?.form ?? shown) ?? 1),
      }}
    >
      <SentenceForm onChange={(next) => keep({ ...draft, form: next })} />
    </FormContext>
  );
  const unreadable = (
    <Empty title="The text cannot be shown as sentences">
      Mend its mistake in the YAML, or discard the draft.
    </Empty>
  );

  return (
    <>
      {policy.warnings.map((warning) => (
        <p key={warning} className="notice warn">
          {warning}
        </p>
      ))}
      {edited && edited.basedOn !== policy.version && (
        <Overtaken policy={policy} draft={edited} keep={keep} />
      )}
      {mayAct && !edited && policy.versions.length === 0 && (
        <div className="row between">
          <p className="soft">This is the starter policy. Change a rule below, or keep it.</p>
          <Button aria-busy={fixing.busy} onClick={keepStarter}>
            Keep it as it is
          </Button>
        </div>
      )}
      <Tabs
        current={view}
        tabs={views.map(([key, label]) => ({
          key,
          label,
          to: withQuery("/policy", { view: key === "rules" ? "" : key }),
        }))}
      />
      <Problem text={fixing.problem} />
      {view === "versions" && <Versions policy={policy} />}
      {/* It is only hidden, so that a sample trip is still there after an edit. */}
      <div className={mayAct ? "split" : ""} hidden={view === "versions"}>
        <div>
          {view === "rules" && (
            <div inert={!form}>
              {drawn ? sentences(drawn) : form === null ? unreadable : waiting}
            </div>
          )}
          {view === "yaml" &&
            (yaml === undefined ? (
              waiting
            ) : (
              <YamlEditor
                yaml={yaml}
                badLines={review?.problems.map(({ line }) => line) ?? []}
                target={target}
                onChange={mayAct ? (next) => keep({ basedOn: draft.basedOn, yaml: next }) : null}
              />
            ))}
          {mayAct && (
            <div hidden={view !== "try"}>
              <TryTrip
                draft={draft}
                isEdited={edited !== null}
                currency={currency}
                questions={review?.questions ?? []}
              />
            </div>
          )}
        </div>
        {mayAct && (
          <Findings
            isInForm={view === "rules"}
            reviewing={reviewing}
            onFix={applyFix}
            showLine={showLine}
          />
        )}
      </div>
      {replayed && <ReplayCard replay={replayed} />}
      {edited && (
        <DraftBar
          policy={policy}
          draft={edited}
          keep={keep}
          reviewing={reviewing}
          replayed={replayed}
          onReplayed={(result) => setReplay({ of: draft, against: policy.version, result })}
        />
      )}
    </>
  );
}
