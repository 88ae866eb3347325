// Adding a rule, a group, a role or a list of places. Each is then filled in where it appears.
import type { ReactElement, ReactNode } from "react";
import { LIMITS, RULE_FIELDS, type FieldTable } from "../../../../policy/form/fields.js";
import type { Fields, LimitForm, RuleForm } from "../../../../policy/form/form.js";
import { titleOf } from "../../../../policy/form/sentences.js";
import { DialogButton, Field } from "../../parts.js";
import { useForm } from "./blanks.js";
import { newCondition } from "./conditions.js";

const ANY_TRIP = "condition";
const COPY = "copy:";

export function emptyFields(table: FieldTable): Fields {
  return Object.fromEntries(Object.entries(table).map(([key, { usual = "" }]) => [key, usual]));
}

/** "Late booking" as "late_booking", which reads back as it was typed. */
function keyOf(typed: string): string {
  const name = typed.trim().replace(/\s+/g, "_");
  if (!/^\p{L}/u.test(name) || name.includes("@"))
    throw new Error("Start the name with a letter, and leave out any @.");
  return /^.\p{Lu}/u.test(name) ? name : name.charAt(0).toLowerCase() + name.slice(1);
}

function isTaken(name: string, taken: { name: string }[]): boolean {
  return taken.some((it) => titleOf(it.name).toLowerCase() === titleOf(name).toLowerCase());
}

function freeKey(typed: string, taken: { name: string }[]): string {
  const name = keyOf(typed);
  if (isTaken(name, taken)) throw new Error(`“${titleOf(name)}” is taken. Choose another name.`);
  return name;
}

export function AddNamed(props: {
  what: string;
  hint: string;
  taken: { name: string }[];
  onAdd(name: string): void;
}): ReactNode {
  const { what, taken } = props;
  return (
    useForm().mayEdit && (
      <div className="row">
        <DialogButton
          label={`Add a ${what}`}
          title={`Add a ${what}`}
          confirm="Add it"
          submit={async (field) => props.onAdd(freeKey(field("name"), taken))}
        >
          <Field label="Its name">
            <input
              name="name"
              required
              maxLength={60}
              placeholder={props.hint}
              autoComplete="off"
            />
          </Field>
        </DialogButton>
      </div>
    )
  );
}

function newRule(kind: string, name: string): RuleForm {
  const rule = { name, asText: null, limits: [], when: [], fields: emptyFields(RULE_FIELDS) };
  if (kind === ANY_TRIP) return { ...rule, when: [newCondition("place")] };
  const key = kind as LimitForm["key"];
  const [limit = ""] = Object.keys(LIMITS[key].options ?? {});
  return { ...rule, limits: [{ key, cases: [{ when: [], limit }] }] };
}

/** `own` are a group's rules. It can also take its own copy of one of the company's. */
export function AddRule({
  own,
  onAdd,
}: {
  own?: RuleForm[];
  onAdd(rule: RuleForm): void;
}): ReactNode {
  const { form, mayEdit } = useForm();
  // A name that a group shares with the company would replace the company's rule.
  const taken = [...form.rules, ...(own ?? form.groups.flatMap(({ rules }) => rules))];
  const copies = own ? form.rules.filter(({ name, asText }) => !asText && !isTaken(name, own)) : [];
  const add = (kind: string, typed: string): void => {
    const copy = copies.find(({ name }) => COPY + name === kind);
    if (copy) return onAdd(copy);
    const usual = keyOf(kind === ANY_TRIP ? "Special case" : LIMITS[kind as LimitForm["key"]].name);
    let name = typed.trim() === "" ? usual : freeKey(typed, taken);
    for (let count = 2; isTaken(name, taken); count++) name = `${usual}_${count}`;
    onAdd(newRule(kind, name));
  };
  const option = (value: string, words: string): ReactElement => (
    <option key={value} value={value}>
      {words}
    </option>
  );
  return (
    mayEdit && (
      <div className="row">
        <DialogButton
          label={own ? "Add a rule for this group" : "Add a rule"}
          title="Add a rule"
          confirm="Add it"
          submit={async (field) => add(field("kind"), field("name"))}
        >
          <Field label="What is it about?">
            <select name="kind">
              {copies.map(({ name }) =>
                option(COPY + name, `Their own version of “${titleOf(name)}”`),
              )}
              {Object.entries(LIMITS).map(([key, { name }]) => option(key, name))}
              {option(ANY_TRIP, "A place, cabin, airline or other kind of trip")}
            </select>
          </Field>
          <Field label="A name for it, if it is a new rule (optional)">
            <input name="name" maxLength={60} placeholder="Late booking" autoComplete="off" />
          </Field>
        </DialogButton>
      </div>
    )
  );
}
