// A made-up trip, judged by the draft and by the policy in force.
import { useEffect, useRef, useState, type ComponentProps, type ReactElement } from "react";
import type { Draft, Review } from "../../../../admin/policy-editing/drafts.js";
import type { Judgement, Trial } from "../../../../admin/policy-editing/try-trip.js";
import { CABIN_WORDS, CAR_WORDS, TRAIN_WORDS } from "../../../../policy/form/fields.js";
import { titleOf } from "../../../../policy/form/sentences.js";
import type { Outcome } from "../../../../policy/verdict.js";
import { call, useAction } from "../../api.js";
import { Badge, Button, Card, Field, Problem } from "../../parts.js";
import { counted, type Tone } from "../../words.js";

const KINDS = { flight: "flight", hotel: "hotel", train: "train", car: "car" };
const PRICES: Record<string, string> = {
  flight: "Ticket price",
  hotel: "Price a night",
  train: "Ticket price",
  car: "Price a day",
};
const VERDICTS: Record<Outcome, [string, Tone]> = {
  allow: ["Within policy", "good"],
  warn: ["Can be booked, with a warning", "good"],
  reason: ["Can be booked, with a reason", "good"],
  reimburse_to_cap: ["Can be booked, and they repay the excess", "warn"],
  approval: ["Needs approval", "warn"],
  cannot_verify: ["Cannot be verified, so it needs approval", "warn"],
  forbid: ["Cannot be booked", "bad"],
};

function Verdict({ title, judgement }: { title: string; judgement: Judgement }): ReactElement {
  const { outcome, rules, steps, needsReason, deadline } = judgement;
  const [words, tone] = VERDICTS[outcome];
  return (
    <div className="stack" role="group" aria-label={title}>
      <h3>
        {title} <Badge tone={tone}>{words}</Badge>
      </h3>
      {rules.map((rule, index) => (
        <p key={index}>
          <strong>{rule.title}:</strong> {rule.why}
        </p>
      ))}
      {steps.length > 0 && (
        <p>
          It goes to <strong>{steps.map((step) => step.join(" and ")).join(", then ")}</strong>
          {needsReason && ", with the traveller's reason"}. With no answer in{" "}
          {counted(deadline.hours, "hour")}, it{" "}
          {deadline.silence === "accept" ? "is accepted" : "expires"}.
        </p>
      )}
      {steps.length === 0 && outcome !== "forbid" && <p>Nobody has to approve it.</p>}
    </div>
  );
}

function Result({ trial, isEdited }: { trial: Trial; isEdited: boolean }): ReactElement {
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => {
    card.current?.scrollIntoView({ block: "nearest" });
  }, [trial]);
  const isSame = JSON.stringify(trial.draft) === JSON.stringify(trial.current);
  return (
    <div ref={card}>
      <Card title="Verdict" note={`${trial.traveller ?? "Someone in no group"} · ${trial.trip}`}>
        {trial.turnsOnTime && (
          <p className="notice warn">
            The flight&apos;s time is a guess from the distance, and it is close to a limit. A real
            flight could be judged otherwise. Give its time under “Takes” to be sure.
          </p>
        )}
        <Verdict
          title={isEdited ? "Under your draft" : "Under the current policy"}
          judgement={trial.draft}
        />
        {isEdited && (
          <div className="part">
            {isSame ? (
              <p className="soft">The current policy says the same.</p>
            ) : (
              <Verdict title="Under the current policy" judgement={trial.current} />
            )}
          </div>
        )}
      </Card>
    </div>
  );
}

export function TryTrip(props: {
  draft: Draft;
  isEdited: boolean;
  currency: string;
  questions: Review["questions"];
}): ReactElement {
  const { draft, currency, questions } = props;
  const [typed, setTyped] = useState<Record<string, string>>({
    kind: "flight",
    notice: "30",
    length: "1",
    carClass: "compact",
  });
  const [last, setLast] = useState<{ of: Draft; typed: object; trial: Trial } | null>(null);
  const action = useAction();
  const { kind = "flight" } = typed;
  const isJourney = kind === "flight" || kind === "train";
  const bound = (name: string) => ({
    name,
    value: typed[name] ?? "",
    onChange: ({ target }: { target: { value: string } }) =>
      setTyped({ ...typed, [name]: target.value }),
  });
  const input = (name: string, label: string, more?: ComponentProps<"input">): ReactElement => (
    <Field key={name} label={label}>
      <input maxLength={200} {...bound(name)} {...more} />
    </Field>
  );
  const select = (name: string, label: string, options: [string, string][]): ReactElement => (
    <Field key={name} label={label}>
      <select {...bound(name)}>
        {options.map(([value, words]) => (
          <option key={value} value={value}>
            {titleOf(words)}
          </option>
        ))}
      </select>
    </Field>
  );
  // Only the fields that are shown are sent.
  const submit = async (shown: FormData): Promise<void> => {
    const { who, ...sample } = Object.fromEntries(shown);
    const answers = Object.fromEntries(
      questions.map(({ name }) => [name, shown.get(`answer ${name}`)]),
    );
    setLast({
      of: draft,
      typed,
      trial: await call("POST", "/policy/try", { ...draft, who, sample: { ...sample, answers } }),
    });
  };
  return (
    <div className="stack">
      <Card
        title="Try a trip"
        note="It is judged as a real one would be. Nothing is booked, and nobody is asked."
      >
        <form className="stack" onSubmit={action.onSubmit(submit)}>
          <div className="sample">
            {input("who", "Who (optional)", { placeholder: "A name or an email" })}
            {select("kind", "What", Object.entries(KINDS))}
            {isJourney && input("from", "From", { required: true, placeholder: "Chicago" })}
            {input("to", isJourney ? "To" : "Where", { required: true, placeholder: "London" })}
            {kind === "flight" && select("cabin", "Cabin", Object.entries(CABIN_WORDS))}
            {kind === "train" && select("trainClass", "Class", Object.entries(TRAIN_WORDS))}
            {kind === "car" && select("carClass", "Class", Object.entries(CAR_WORDS))}
            {input("price", `${PRICES[kind]} (${currency})`, { required: true })}
            {!isJourney &&
              input("length", kind === "car" ? "Days" : "Nights", { inputMode: "numeric" })}
            {input("notice", "Days ahead", {
              inputMode: "numeric",
              disabled: Boolean(typed["date"]),
            })}
            {input("date", "Or a date", { type: "date" })}
            {kind === "flight" && input("returns", "Return (optional)", { type: "date" })}
            {isJourney &&
              input("takes", "Takes (optional)", { placeholder: "By distance, or 8h30" })}
            {kind === "flight" && input("airline", "Airline (optional)")}
            {input("others", "Other offers (optional)", { placeholder: "At the same price" })}
            {questions.map(({ name, label, required, choices }) =>
              choices
                ? select(
                    `answer ${name}`,
                    label,
                    required ? choices : [["", "no answer"], ...choices],
                  )
                : input(`answer ${name}`, label),
            )}
          </div>
          <Problem text={action.problem} />
          <div className="row">
            <Button type="submit" tone="primary" aria-busy={action.busy}>
              Try it
            </Button>
          </div>
        </form>
      </Card>
      <div aria-live="polite">
        {last?.of === draft && last.typed === typed && (
          <Result trial={last.trial} isEdited={props.isEdited} />
        )}
      </div>
    </div>
  );
}
