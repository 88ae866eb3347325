// The fields that stand in a sentence. To someone who may only read, each is just its words.
import { createContext, Fragment, useContext, type ReactElement, type ReactNode } from "react";
import { flushSync } from "react-dom";
import type { Field } from "../../../../policy/form/fields.js";
import type { PolicyForm } from "../../../../policy/form/form.js";
import { titleOf, unitOf, valueWords } from "../../../../policy/form/sentences.js";
import type { Path } from "../../../../policy/schema/mistakes.js";
import type { Problem } from "../../../../policy/schema/read-yaml.js";

export type FormState = {
  form: PolicyForm;
  mayEdit: boolean;
  currency: string;
  problems: Problem[];
  meanings: Map<string, string>;
  /** Opens the YAML at this part. */
  editAsText(find: (form: PolicyForm) => number | undefined): void;
};
export const FormContext = createContext<FormState | null>(null);

export function useForm(): FormState {
  const state = useContext(FormContext);
  if (!state) throw new Error("A field was drawn outside the policy's form.");
  return state;
}

function isUnder({ path = [] }: Problem, start: Path): boolean {
  return start.every((step, index) => path[index] === step);
}

export type Editing<Value> = { value: Value; onChange(value: Value): void };
type Marks = { "aria-label": string; "aria-invalid"?: boolean };

const PERSON = " ";
const BOUNDS = { over: "over", "at least": "at least", under: "under", "at most": "at most" };
const JOINERS = ["or", "and", "then"].map((word): [string, string] => [word, word]);

export function Choice({
  options,
  value,
  onChange,
  ...marks
}: Editing<string> & Marks & { options: [string, string][] }): ReactElement {
  const all: [string, string][] = options.some(([key]) => key === value)
    ? options
    : [[value, value || "choose…"], ...options];
  return (
    <select
      className="blank"
      value={value}
      onChange={({ target }) => onChange(target.value)}
      {...marks}
    >
      {all.map(([key, words]) => (
        <option key={key} value={key}>
          {words}
        </option>
      ))}
    </select>
  );
}

function Typed({
  hint = "",
  least,
  value,
  onChange,
  ...marks
}: Editing<string> & Marks & { hint?: string; least: number }): ReactElement {
  const size = Math.min(60, Math.max(least, (value || hint).length + 1));
  return (
    <input
      className="blank"
      size={size}
      placeholder={hint}
      autoComplete="off"
      value={value}
      onChange={({ target }) => onChange(target.value)}
      {...marks}
    />
  );
}

/** The focus goes to the field that a press has added, or stays near a button that it has removed. */
function keepingFocus(button: HTMLElement, press: () => void): void {
  const part = button.closest(".part, .card");
  const fields = (): HTMLInputElement[] => [
    ...(part?.querySelectorAll<HTMLInputElement>(".blank") ?? []),
  ];
  const before = new Set(fields());
  flushSync(press);
  const added = fields().filter((it) => !before.has(it));
  (
    added.find(({ value }) => value === "") ??
    added[0] ??
    (button.isConnected ? button : fields()[0])
  )?.focus();
}

export function Small({
  label,
  children,
  onClick,
}: {
  label?: string;
  children: ReactNode;
  onClick(): void;
}): ReactNode {
  return (
    useForm().mayEdit && (
      <button
        type="button"
        className="small"
        aria-label={label}
        title={label}
        onClick={({ currentTarget }) => keepingFocus(currentTarget, onClick)}
      >
        {children}
      </button>
    )
  );
}

function Picks({
  field,
  value,
  onChange,
  ...marks
}: Editing<string> & Marks & { field: Field }): ReactElement {
  const { form } = useForm();
  const named = field.among
    ? form[field.among].map(({ name }): [string, string] => [name, titleOf(name)])
    : [];
  const options = [...Object.entries(field.options ?? {}), ...named];
  if (field.among === "roles") options.push([PERSON, "a person, by email"]);
  const words = value.split("\n");
  const splice = (at: number, count: number, ...added: string[]): void =>
    onChange(words.toSpliced(at, count, ...added).join("\n"));
  const label = (index: number): string =>
    marks["aria-label"] + (index > 0 ? ` ${index / 2 + 1}` : "");
  const unused = options.find(([key]) => key === PERSON || !words.includes(key));
  return (
    <>
      {words.map((word, index) => {
        const set = (next: string): void => splice(index, 1, next);
        if (index % 2 === 1 && field.kind === "picks")
          return <Fragment key={index}> {field.joiner ?? "or"} </Fragment>;
        if (index % 2 === 1)
          return (
            <Choice
              key={index}
              aria-label={`Before ${label(index + 1)}`}
              options={JOINERS}
              value={word}
              onChange={set}
            />
          );
        const isPerson = word.startsWith(PERSON);
        const blank: [string, string][] =
          field.blank && words.length === 1 ? [["", field.blank]] : [];
        return (
          <Fragment key={index}>
            <Choice
              {...marks}
              aria-label={label(index)}
              options={[...blank, ...options]}
              value={isPerson ? PERSON : word}
              onChange={set}
            />
            {isPerson && (
              <Typed
                {...marks}
                aria-label={`${label(index)}: email address`}
                hint="ana@example.com"
                least={16}
                value={word.slice(1)}
                onChange={(email) => set(PERSON + email)}
              />
            )}
            {words.length > 1 && (
              <Small
                label={`Remove ${label(index)}`}
                onClick={() => splice(Math.max(0, index - 1), 2)}
              >
                ×
              </Small>
            )}
          </Fragment>
        );
      })}
      {value !== "" && value !== "nobody" && unused && (
        <Small
          label={`Add to: ${marks["aria-label"]}`}
          onClick={() => splice(words.length, 0, field.kind === "picks" ? "or" : "then", unused[0])}
        >
          +
        </Small>
      )}
    </>
  );
}

function Control({ field, ...props }: Editing<string> & Marks & { field: Field }): ReactElement {
  const { value, onChange } = props;
  if (field.kind === "picks" || field.kind === "approvers")
    return <Picks field={field} {...props} />;
  if (field.options) {
    const blank: [string, string][] = field.blank ? [["", field.blank]] : [];
    return <Choice options={[...blank, ...Object.entries(field.options)]} {...props} />;
  }
  if (field.kind !== "bound") {
    const least =
      field.kind === "amount" || field.kind === "number" || field.kind === "time" ? 4 : 10;
    return (
      <Typed hint={field.blank ?? (field.hint && `e.g. ${field.hint}`)} least={least} {...props} />
    );
  }
  const [, side = "over", size = ""] = /^(over|under|at least|at most) (.*)$/.exec(value) ?? [];
  return (
    <>
      <Choice
        aria-label={`${props["aria-label"]}: over or under`}
        options={Object.entries(BOUNDS)}
        value={side}
        onChange={(next) => onChange(`${next} ${size}`)}
      />
      <Typed
        {...props}
        hint={field.hint}
        least={4}
        value={size}
        onChange={(next) => onChange(`${side} ${next}`)}
      />
    </>
  );
}

/** `path` is where the policy holds it, so that a mistake there marks it. */
export function Blank(
  props: Editing<string> & { field: Field; path: Path; label?: string },
): ReactElement {
  const { field, path, label = field.name, value, onChange } = props;
  const { mayEdit, currency, problems, meanings } = useForm();
  if (!mayEdit) return <strong>{valueWords(field, value, currency)}</strong>;
  const isWrong = problems.some((problem) => isUnder(problem, path));
  const meaning = field.kind === "places" && meanings.get(value);
  return (
    <>
      <Control
        field={field}
        aria-label={label}
        aria-invalid={isWrong || undefined}
        value={value}
        onChange={onChange}
      />
      {` ${unitOf(field, value, currency)}`.trimEnd()}
      {meaning && meaning !== value && <span className="meaning"> ({meaning})</span>}
    </>
  );
}

export function Mistakes({ under, except = [] }: { under: Path[]; except?: Path }): ReactNode {
  return useForm()
    .problems.filter(
      (it) =>
        under.some((path) => isUnder(it, path)) && (except.length === 0 || !isUnder(it, except)),
    )
    .map(({ message, line }, index) => (
      <p key={index} className="notice bad" data-line={line}>
        {message}
      </p>
    ));
}
