// The whole policy as sentences: its rules, who approves, its groups and the rest.
import type { ReactElement, ReactNode } from "react";
import {
  COMPANY_FIELDS,
  GROUP_FIELDS,
  MEMBERS,
  PLACE_LIST_FIELDS,
  ROLE_FIELDS,
} from "../../../../policy/form/fields.js";
import type { FieldTable } from "../../../../policy/form/fields.js";
import type { GroupForm, NamedForm, PolicyForm, RuleForm } from "../../../../policy/form/form.js";
import { titleOf } from "../../../../policy/form/sentences.js";
import { Card } from "../../parts.js";
import { AddNamed, AddRule, emptyFields } from "./adding.js";
import { FormContext, Mistakes, Small, useForm, type Editing } from "./blanks.js";
import { ConditionList } from "./conditions.js";
import { AsText, Part, Rule, Settings } from "./rule.js";

const fieldsWhere = (wanted: (key: string) => boolean): FieldTable =>
  Object.fromEntries(Object.entries(COMPANY_FIELDS).filter(([key]) => wanted(key)));
const APPROVAL = fieldsWhere((key) => key.startsWith("approval."));
const BASICS = fieldsWhere((key) => !key.startsWith("approval."));

function Rules({
  value: rules,
  onChange,
  group,
}: Editing<RuleForm[]> & { group: string | null }): ReactElement {
  return (
    <>
      {rules.map((rule, index) => (
        <Rule
          key={rule.name}
          group={group}
          value={rule}
          onChange={(next) => onChange(rules.with(index, next))}
          onRemove={() => onChange(rules.toSpliced(index, 1))}
        />
      ))}
      <AddRule
        own={group === null ? undefined : rules}
        onAdd={(rule) => onChange([...rules, rule])}
      />
    </>
  );
}

function Rest({
  of,
  within,
}: {
  of: Pick<NamedForm, "rest">;
  within(form: PolicyForm): Pick<NamedForm, "rest"> | undefined;
}): ReactNode {
  return of.rest.map(({ name, text }) => (
    <details key={name} open={name !== "examples"}>
      <summary>{titleOf(name)}</summary>
      <AsText
        text={text}
        find={(form) => within(form)?.rest.find((it) => it.name === name)?.line}
      />
    </details>
  ));
}

function Group({
  value: group,
  onChange,
  onRemove,
}: Editing<GroupForm> & { onRemove(): void }): ReactElement {
  const state = useForm();
  const { name, members } = group;
  const path = ["groups", name];
  return (
    <FormContext value={{ ...state, currency: group.fields["currency"] || state.currency }}>
      <Part title={titleOf(name)} onRemove={onRemove}>
        {members && (
          <p>
            Someone is in it if{" "}
            <ConditionList
              isNeeded
              keys={Object.keys(MEMBERS)}
              path={[...path, "members"]}
              value={members}
              onChange={(next) => onChange({ ...group, members: next })}
            />
            {members.length === 0 && (
              <>
                their directory group is <strong>{name}</strong>.{" "}
                <Small
                  onClick={() =>
                    onChange({ ...group, members: [{ key: "directory_group", value: name }] })
                  }
                >
                  Choose them another way
                </Small>
              </>
            )}
          </p>
        )}
        <Rest of={group} within={(form) => form.groups.find((it) => it.name === name)} />
        <Settings
          table={GROUP_FIELDS}
          path={path}
          always={["exempt_from", "approval.approvers"]}
          value={group.fields}
          onChange={(fields) => onChange({ ...group, fields })}
        />
        <Mistakes under={[path]} except={[...path, "rules"]} />
        <Rules
          group={name}
          value={group.rules}
          onChange={(rules) => onChange({ ...group, rules })}
        />
      </Part>
    </FormContext>
  );
}

function NamedList(
  props: Editing<NamedForm[]> & {
    section: "roles" | "places";
    table: FieldTable;
    what: string;
    hint: string;
  },
): ReactElement {
  const { value: items, onChange, section, table } = props;
  return (
    <>
      {items.map((item, index) => (
        <Part
          key={item.name}
          title={titleOf(item.name)}
          onRemove={() => onChange(items.toSpliced(index, 1))}
        >
          <Settings
            table={table}
            path={[section, item.name]}
            always={["people", "directory_group", "places"]}
            value={item.fields}
            onChange={(fields) => onChange(items.with(index, { ...item, fields }))}
          />
          <Rest of={item} within={(form) => form[section].find(({ name }) => name === item.name)} />
          <Mistakes under={[[section, item.name]]} />
        </Part>
      ))}
      <AddNamed
        what={props.what}
        hint={props.hint}
        taken={items}
        onAdd={(name) => onChange([...items, { name, fields: emptyFields(table), rest: [] }])}
      />
    </>
  );
}

/** Nobody stays exempt from a rule that has gone. */
function withRules(form: PolicyForm, rules: RuleForm[]): PolicyForm {
  const gone = form.rules
    .filter(({ name }) => !rules.some((it) => it.name === name))
    .map(({ name }) => name);
  const groups = form.groups.map((group) => {
    const exempt = group.fields["exempt_from"]?.split("\nor\n").filter((it) => !gone.includes(it));
    return exempt
      ? { ...group, fields: { ...group.fields, exempt_from: exempt.join("\nor\n") } }
      : group;
  });
  return { ...form, rules, groups };
}

export function SentenceForm({ onChange }: { onChange(form: PolicyForm): void }): ReactElement {
  const { form } = useForm();
  const { groups } = form;
  const settings = {
    path: [],
    value: form.fields,
    onChange: (fields: PolicyForm["fields"]) => onChange({ ...form, fields }),
  };
  const addGroup = (name: string): void => {
    const members = [{ key: "department" as const, value: "" }];
    onChange({
      ...form,
      groups: [
        ...groups,
        { name, members, fields: emptyFields(GROUP_FIELDS), rules: [], rest: [] },
      ],
    });
  };
  return (
    <div className="stack sentences">
      <Card
        title="Rules"
        note={
          form.rules.length > 0
            ? "Every rule applies to every trip that it fits."
            : "There are no rules, so everything is within policy."
        }
      >
        <Rules
          group={null}
          value={form.rules}
          onChange={(rules) => onChange(withRules(form, rules))}
        />
      </Card>
      <Card
        title="Approvers"
        note="A role is a job, such as Finance, that a rule can send a request to."
      >
        <div>
          <Settings
            table={APPROVAL}
            always={[
              "approval.approvers",
              "approval.every_trip",
              "approval.within_hours",
              "approval.silence",
            ]}
            {...settings}
          />
          <Mistakes under={[["approval"]]} />
        </div>
        <NamedList
          section="roles"
          table={ROLE_FIELDS}
          what="role"
          hint="Finance"
          value={form.roles}
          onChange={(roles) => onChange({ ...form, roles })}
        />
      </Card>
      <Card
        title="Groups"
        note="People with rules or approvers of their own. Where someone's groups disagree, the first one wins."
      >
        {groups.map((group, index) => (
          <Group
            key={group.name}
            value={group}
            onChange={(next) => onChange({ ...form, groups: groups.with(index, next) })}
            onRemove={() => onChange({ ...form, groups: groups.toSpliced(index, 1) })}
          />
        ))}
        <AddNamed what="group" hint="Executives" taken={groups} onAdd={addGroup} />
      </Card>
      <Card
        title="Name, airlines and places"
        note="A rule can use the name of a list of places as it would a city."
      >
        <div>
          <Settings table={BASICS} always={Object.keys(BASICS)} {...settings} />
          <Mistakes under={[["name"], ["currency"], ["country"], ["airlines"]]} />
        </div>
        <NamedList
          section="places"
          table={PLACE_LIST_FIELDS}
          what="list of places"
          hint="Expensive cities"
          value={form.places}
          onChange={(places) => onChange({ ...form, places })}
        />
      </Card>
      {form.rest.length > 0 && (
        <Card
          title="Also in this policy"
          note="These parts have no fields, and stay as they are written."
        >
          <Rest of={form} within={(latest) => latest} />
        </Card>
      )}
    </div>
  );
}
