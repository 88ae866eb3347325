// One rule, as sentences with fields.
import { useId, useState, type ReactElement, type ReactNode } from "react";
import { APPROVERS, LIMITS, OUTCOME, RULE_OPTIONS } from "../../../../policy/form/fields.js";
import type { ConditionKey, FieldTable } from "../../../../policy/form/fields.js";
import type { Fields, LimitForm, PolicyForm, RuleForm } from "../../../../policy/form/form.js";
import { goesWith, isSet, titleOf } from "../../../../policy/form/sentences.js";
import type { Path } from "../../../../policy/schema/mistakes.js";
import { Blank, Mistakes, Small, useForm, type Editing } from "./blanks.js";
import { ConditionList, newCondition } from "./conditions.js";

/** What a limit most often goes by. */
function usualCondition(key: LimitForm["key"]): [ConditionKey, string] {
  if (key === "max_per_night" || key.includes("car_") || key === "max_stars")
    return ["place", "a place"];
  return key === "max_cabin" ? ["segment_time", "longer flights"] : ["route", "some trips"];
}

function Limit({ value, onChange, path }: Editing<LimitForm> & { path: Path }): ReactElement {
  const { key, cases } = value;
  const field = LIMITS[key];
  const hasFallback = cases.at(-1)?.when.length === 0;
  const isSingle = hasFallback && cases.length === 1;
  const setCases = (next: LimitForm["cases"]): void => onChange({ key, cases: next });
  const [condition, words] = usualCondition(key);
  const add = (): void =>
    setCases(
      cases.toSpliced(cases.length - (hasFallback ? 1 : 0), 0, {
        when: [newCondition(condition)],
        limit: cases.at(-1)?.limit ?? "",
      }),
    );
  const blank = (one: LimitForm["cases"][number], index: number): ReactElement => (
    <Blank
      field={field}
      label={one.when.length > 0 ? `${field.name} ${index + 1}` : field.name}
      path={isSingle ? path : [...path, index, "limit"]}
      value={one.limit}
      onChange={(limit) => setCases(cases.with(index, { ...one, limit }))}
    />
  );
  const adding = <Small onClick={add}>Add a limit for {words}</Small>;
  if (isSingle && cases[0])
    return (
      <p>
        {field.before} {blank(cases[0], 0)}. {adding}
      </p>
    );
  return (
    <>
      <p>
        {field.before}: <span className="meaning">(the first line that fits counts)</span>
      </p>
      <ol className="cases">
        {cases.map((one, index) => (
          <li key={one.when.length > 0 ? index : "otherwise"}>
            {blank(one, index)} {one.when.length > 0 ? "if " : "otherwise"}
            <ConditionList
              isNeeded
              path={[...path, index]}
              value={one.when}
              onChange={(when) => setCases(cases.with(index, { ...one, when }))}
            />
            {cases.length > 1 && (
              <Small
                label={`Remove ${field.name} ${index + 1}`}
                onClick={() => setCases(cases.toSpliced(index, 1))}
              >
                Remove
              </Small>
            )}
          </li>
        ))}
        {!hasFallback && (
          <li>
            no limit otherwise{" "}
            <Small
              onClick={() => setCases([...cases, { when: [], limit: cases.at(-1)?.limit ?? "" }])}
            >
              Set one
            </Small>
          </li>
        )}
      </ol>
      {key === "max_cabin" &&
        cases.some(({ when }) => when.some((it) => it.key === "segment_time")) && (
          <p className="meaning">
            Each flight counts by itself. With “the longest flight takes”, a short connection shares
            its cabin.
          </p>
        )}
      <p>{adding}</p>
    </>
  );
}

/** Every field that says something is shown, and the others on request. */
export function Settings(
  props: Editing<Fields> & {
    table: FieldTable;
    path: Path;
    always?: string[];
    children?: ReactNode;
  },
): ReactElement {
  const { table, path, always = [], value, onChange } = props;
  const [isOpen, setOpen] = useState(false);
  // A field must not vanish while it is being emptied.
  const [touched, setTouched] = useState<string[]>([]);
  const entries = Object.entries(table).filter(([key]) => key in value);
  const shown = entries.filter(
    ([key, field]) => isSet(field, value[key]) || [...always, ...touched].includes(key),
  );
  return (
    <>
      {(isOpen ? entries : shown).map(([key, field]) => (
        <p key={key}>
          {field.before}{" "}
          <Blank
            field={field}
            path={[...path, ...key.split(".")]}
            value={value[key] ?? ""}
            onChange={(typed) => {
              if (!touched.includes(key)) setTouched([...touched, key]);
              onChange({ ...value, [key]: typed });
            }}
          />
          .
        </p>
      ))}
      <p>
        {props.children}
        {shown.length < entries.length && (
          <Small onClick={() => setOpen(!isOpen)}>
            {isOpen ? "Fewer options" : "More options"}
          </Small>
        )}
      </p>
    </>
  );
}

export function AsText({
  text,
  find,
}: {
  text: string;
  find: (form: PolicyForm) => number | undefined;
}): ReactElement {
  const { editAsText } = useForm();
  return (
    <>
      <pre className="excerpt">{text}</pre>
      <p>
        <Small onClick={() => editAsText(find)}>Edit it in the YAML</Small>
      </p>
    </>
  );
}

export function Part(props: {
  title: string;
  level?: "h3" | "h4";
  onRemove(): void;
  children: ReactNode;
}): ReactElement {
  const { title, level: Heading = "h3" } = props;
  const id = useId();
  return (
    <div role="group" aria-labelledby={id} className="part">
      <div className="row between">
        <Heading id={id}>{title}</Heading>
        <Small label={`Remove “${title}”`} onClick={props.onRemove}>
          Remove
        </Small>
      </div>
      {props.children}
    </div>
  );
}

function ruleIn(form: PolicyForm | null, group: string | null, name: string): RuleForm | undefined {
  const terms = group === null ? form : form?.groups.find((it) => it.name === group);
  return terms?.rules.find((it) => it.name === name);
}

function Sentences({
  value: rule,
  onChange,
  path,
}: Editing<RuleForm> & { path: Path }): ReactElement {
  const { limits, when, fields } = rule;
  const setField =
    (key: string) =>
    (typed: string): void =>
      onChange({ ...rule, fields: { ...fields, [key]: typed } });
  const isOnMoney =
    limits.length > 0 &&
    limits.every(({ key }) => LIMITS[key].kind === "amount" && key !== "max_seat_fee");
  const outcomes = Object.entries(OUTCOME.options ?? {}).filter(
    ([key]) => isOnMoney || key !== "reimburse_to_cap" || key === fields["outcome"],
  );
  const outcome = (
    <>
      <Blank
        field={{ ...OUTCOME, options: Object.fromEntries(outcomes) }}
        path={[...path, "outcome"]}
        value={fields["outcome"] ?? ""}
        onChange={setField("outcome")}
      />
      {goesWith("approvers", rule) && (
        <>
          {" from "}
          <Blank
            field={APPROVERS}
            path={[...path, "approvers"]}
            value={fields["approvers"] ?? ""}
            onChange={setField("approvers")}
          />
        </>
      )}
      .
    </>
  );
  const conditions = (
    <ConditionList
      isNeeded={limits.length === 0}
      path={path}
      value={when}
      onChange={(next) => onChange({ ...rule, when: next })}
    />
  );
  return (
    <>
      {limits.map((limit, index) => (
        <Limit
          key={limit.key}
          path={[...path, limit.key]}
          value={limit}
          onChange={(next) => onChange({ ...rule, limits: limits.with(index, next) })}
        />
      ))}
      {limits.length > 0 && when.length > 0 && <p>This holds only if {conditions}</p>}
      {limits.length > 0 ? (
        <p>Outside that, {outcome}</p>
      ) : (
        <p>
          {when.length > 0 ? "If " : "Always"}
          {conditions}, {outcome}
        </p>
      )}
      <Settings
        table={Object.fromEntries(
          Object.entries(RULE_OPTIONS).filter(([key]) => goesWith(key, rule)),
        )}
        path={path}
        value={fields}
        onChange={(next) => onChange({ ...rule, fields: next })}
      >
        {when.length === 0 && (
          <Small onClick={() => onChange({ ...rule, when: [newCondition("route")] })}>
            Only in some cases
          </Small>
        )}
      </Settings>
    </>
  );
}

export function Rule(
  props: Editing<RuleForm> & { group: string | null; onRemove(): void },
): ReactElement {
  const { value: rule, group } = props;
  const { form } = useForm();
  const path = [...(group === null ? [] : ["groups", group]), "rules", rule.name];
  return (
    <Part title={titleOf(rule.name)} level={group === null ? "h3" : "h4"} onRemove={props.onRemove}>
      {group !== null && ruleIn(form, null, rule.name) && (
        <p className="soft">For this group, it replaces the rule of the same name.</p>
      )}
      {rule.asText ? (
        <>
          <p className="soft">This rule says more than fields can show, so it stays as text.</p>
          <AsText
            text={rule.asText.text}
            find={(latest) => ruleIn(latest, group, rule.name)?.asText?.line}
          />
        </>
      ) : (
        <Sentences path={path} value={rule} onChange={props.onChange} />
      )}
      <Mistakes under={[path]} />
    </Part>
  );
}
