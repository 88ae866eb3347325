// The last steps of a draft: catching up with a colleague, replaying it, and applying it.
import { useState, type ReactElement } from "react";
import type { Draft, Review } from "../../../../admin/policy-editing/drafts.js";
import { titleOf } from "../../../../policy/form/sentences.js";
import type { AppliedPolicy, PolicyPage, Replayed } from "../../../policy.js";
import { call, refresh, useAction } from "../../api.js";
import { Button, Card, Dialog, Field, Problem, useFrame } from "../../parts.js";
import { counted, instant } from "../../words.js";
import { Changes } from "./difference.js";
import type { Reviewing } from "./draft.js";
import { appliedWords, Compared, versionName } from "./versions.js";

type Drafting = { policy: PolicyPage; draft: Draft; keep(draft: Draft | null): void };

/** The draft was begun from a version that is no longer the current one. */
export function Overtaken({ policy, draft, keep }: Drafting): ReactElement {
  const { done } = useFrame();
  const { run, busy, problem } = useAction();
  const [newest] = policy.versions;
  const catchUp = async (): Promise<void> => {
    const { clashes, ...next } = await call<Draft & { clashes: string[] }>(
      "POST",
      "/policy/catch-up",
      draft,
    );
    keep(next);
    const names = clashes.map((name) => `“${titleOf(name)}”`).join(" and ");
    done(
      `Your draft now has their changes too.${names && ` You both changed ${names}, and there your draft replaces theirs. See “Your changes” before you apply it.`}`,
    );
  };
  return (
    <Card
      tone="warn"
      title="The policy has changed since you began this draft"
      note={
        newest &&
        `${newest.author ?? "Somebody"} applied ${versionName(newest.number)} on ${instant(newest.appliedAt)}. Applying your draft as it is would undo the changes below.`
      }
    >
      <div className="row">
        <Button tone="primary" aria-busy={busy} onClick={() => run(catchUp)}>
          Bring their changes into my draft
        </Button>
        <Problem text={problem} />
      </div>
      <Compared from={draft.basedOn} to={policy.version} />
    </Card>
  );
}

function ApplyDialog(
  props: Omit<Drafting, "policy"> & { review: Review; replayed: Replayed | null; onClose(): void },
): ReactElement {
  const { draft, review, replayed } = props;
  const { done } = useFrame();
  const { updates, titles, advice } = review;
  const changes = [...updates.flatMap(({ fix }) => fix.changes), ...titles.map((it) => it.change)];
  const submit = async (field: (name: string) => string): Promise<void> => {
    // After a refusal too, so that a colleague's version shows behind the dialog.
    const applied = await call<AppliedPolicy>("POST", "/policy/apply", {
      ...draft,
      changes,
      note: field("note"),
    }).finally(refresh);
    props.keep(null);
    done(appliedWords(applied));
  };
  return (
    <Dialog
      title="Apply this policy?"
      confirm={changes.length > 0 ? "Update and apply" : "Apply now"}
      onClose={props.onClose}
      submit={submit}
    >
      <Field label="A note for the list of versions (optional)">
        <input name="note" maxLength={500} autoComplete="off" />
      </Field>
      <Changes difference={review.difference} />
      {updates.map(({ index, message, fix }) => (
        <p key={index} className="notice warn">
          {message} Applying updates the example. {fix.label}
        </p>
      ))}
      {[...titles, ...advice].map(({ message }) => (
        <p key={message} className="notice warn">
          {message}
        </p>
      ))}
      <p>
        It holds at once, for whatever a traveller has not yet confirmed.{" "}
        {replayed
          ? `It would have changed ${replayed.changed} of ${counted(replayed.trips, "past trip")}.`
          : "You have not replayed it on past trips."}
      </p>
    </Dialog>
  );
}

export function DraftBar(
  props: Drafting & {
    reviewing: Reviewing;
    replayed: Replayed | null;
    onReplayed(replayed: Replayed): void;
  },
): ReactElement {
  const { policy, draft, keep, reviewing } = props;
  const [asking, setAsking] = useState<{ draft: Draft; review: Review } | null>(null);
  const [isDiscarding, setDiscarding] = useState(false);
  const { run, busy, problem } = useAction();
  const review = reviewing.isFresh ? reviewing.review : null;
  const mistakes = review?.problems.length ?? 0;
  const warnings = review ? review.advice.length + review.updates.length + review.titles.length : 0;
  const isOvertaken = draft.basedOn !== policy.version;
  // It is checked afresh, so that the dialog speaks of the very text that will be applied.
  const ask = async (): Promise<void> => {
    const checked = await call<Review>("POST", "/policy/check", draft);
    if (checked.problems.length === 0) setAsking({ draft, review: checked });
  };
  return (
    <div className="draft-bar row">
      <p>
        <strong>Draft, not applied.</strong>{" "}
        {isOvertaken && "Bring in the newer version's changes first. "}
        {mistakes + warnings > 0 && (
          <a href="#check">
            {mistakes > 0
              ? `${counted(mistakes, "mistake")} to mend`
              : `${counted(warnings, "thing")} to look at`}
          </a>
        )}
      </p>
      <Button tone="quiet" onClick={() => setDiscarding(true)}>
        Discard
      </Button>
      <Button
        disabled={review?.canJudge === false}
        aria-busy={busy}
        onClick={() =>
          run(async () => props.onReplayed(await call("POST", "/policy/replay", draft)))
        }
      >
        <span>
          Replay<span className="where-wide"> on past trips</span>
        </span>
      </Button>
      <Button tone="primary" disabled={mistakes > 0 || isOvertaken} onClick={() => run(ask)}>
        Apply
      </Button>
      <Problem text={problem} />
      {asking && (
        <ApplyDialog
          {...asking}
          keep={keep}
          replayed={props.replayed}
          onClose={() => setAsking(null)}
        />
      )}
      {isDiscarding && (
        <Dialog
          title="Discard your draft?"
          confirm="Discard it"
          onClose={() => setDiscarding(false)}
          submit={async () => keep(null)}
        >
          <p>Your changes are lost, and the page shows the policy in force again.</p>
        </Dialog>
      )}
    </div>
  );
}
