// "if the place is London and the date is in July", with a field for each value.
import { Fragment, type ReactElement } from "react";
import { CONDITIONS, type ConditionKey } from "../../../../policy/form/fields.js";
import type { Conditions } from "../../../../policy/form/form.js";
import type { Path } from "../../../../policy/schema/mistakes.js";
import { Blank, Choice, Small, useForm, type Editing } from "./blanks.js";

const KEYS = Object.keys(CONDITIONS) as ConditionKey[];

export function newCondition(key: ConditionKey): Conditions[number] {
  const { kind, options = {} } = CONDITIONS[key];
  return { key, value: kind === "picks" ? "" : (Object.keys(options)[0] ?? "") };
}

/** With `isNeeded`, the last condition cannot be removed. */
export function ConditionList(
  props: Editing<Conditions> & { path: Path; keys?: string[]; isNeeded?: boolean },
): ReactElement {
  const { value: when, onChange, path, isNeeded } = props;
  const { mayEdit, form } = useForm();
  const offered = KEYS.filter(
    (key) => (props.keys?.includes(key) ?? true) && (key !== "group" || form.groups.length > 0),
  );
  const unused = offered.filter((key) => !when.some((it) => it.key === key));
  const [next] = unused;
  return (
    <>
      {when.map(({ key, value }, index) => {
        const field = CONDITIONS[key];
        const options = KEYS.filter((it) => it === key || unused.includes(it));
        return (
          <Fragment key={index}>
            {index > 0 && " and "}
            {mayEdit ? (
              <Choice
                aria-label="Condition"
                options={options.map((it) => [it, CONDITIONS[it].before])}
                value={key}
                onChange={(chosen) =>
                  onChange(when.with(index, newCondition(chosen as ConditionKey)))
                }
              />
            ) : (
              `${field.before} `
            )}
            <Blank
              field={field}
              path={[...path, key]}
              value={value}
              onChange={(typed) => onChange(when.with(index, { key, value: typed }))}
            />
            {(when.length > 1 || !isNeeded) && (
              <Small
                label={`Remove the condition “${field.before}”`}
                onClick={() => onChange(when.toSpliced(index, 1))}
              >
                ×
              </Small>
            )}
          </Fragment>
        );
      })}
      {when.length > 0 && next && (
        <Small onClick={() => onChange([...when, newCondition(next)])}>and…</Small>
      )}
    </>
  );
}
