import { useId, useState, type ReactElement } from "react";
import { Link } from "wouter";
import type { Edited } from "../../../../admin/directory/edit-person.js";
import { FIELD_NAMES } from "../../../../people/edits/fields.js";
import type { PersonPage as Person, TextField } from "../../../people/person.js";
import { call, useAction, useData, withQuery } from "../../api.js";
import { Button, Card, DialogButton, Loaded, Page, Problem, useFrame } from "../../parts.js";
import { counted, instant, label } from "../../words.js";
import { managerIn, ManagerInput } from "./manager-input.js";
import { fieldOutlook, isProviders, personOutlook, type Outlook } from "./next-import.js";

/** In the form's order, each with what to say while it is being changed. */
const HELP: Record<TextField, string> = {
  name: "This goes on tickets. To show where the family name starts, write “da Silva, Rui”.",
  manager:
    "A request that waits for the old manager moves on, with the same deadline, unless an admin reassigned it.",
  email: "The old one is kept among their other addresses.",
  aliases: "A chat account with one of these addresses acts as this person.",
  department: "",
  costCentre: "",
  legalEntity: "",
  grade: "",
  groups: "Separate them with semicolons.",
  homeAirport: "A code such as ORD, or a city.",
  country: "",
  locale: "Such as en-US or pt-BR.",
};
const FIELDS = Object.keys(HELP) as TextField[];

export function PersonPage({ id }: { id: string }): ReactElement {
  const loading = useData<Person>(`/people/${id}`);
  const { mayAct } = useFrame();
  const { data } = loading;
  return (
    <Page
      title={data?.name ?? "Person"}
      intro={
        <>
          <Link to="/people">All people</Link>
          {data && (
            <>
              {" · "}
              <Link to={withQuery("/trips", { q: data.email })}>Their trips</Link>
            </>
          )}
        </>
      }
      aside={mayAct && data && !data.provisioned && !data.isYou && <StatusSwitch person={data} />}
    >
      <Loaded from={loading}>
        {(person) => (
          <>
            {!person.active && (
              <p className="notice">They have left, and cannot book or approve.</p>
            )}
            {person.unreachable && (
              <p className="notice warn">
                Chat could not reach them on {instant(person.unreachable.at)}.{" "}
                {person.unreachable.fixes.join(" Or: ")}
              </p>
            )}
            {person.active && person.managerHasLeft && (
              <p className="notice warn">
                Their manager has left, so their requests go to the next manager up, or to a
                fallback approver if the policy names one.
              </p>
            )}
            {person.active && person.awaitedManager && (
              <p className="notice warn">
                Your identity provider gives their manager as “<bdi>{person.awaitedManager}</bdi>”.
                Wayleave cannot use that, so they have none. It needs the email or id of someone in
                the directory who is not beneath them. Ask IT to correct it, or to assign the
                manager too.
              </p>
            )}
            <Details person={person} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Note({ outlook }: { outlook: Outlook }): ReactElement {
  return <p className={outlook.warns ? "notice warn" : "soft"}>{outlook.text}</p>;
}

function Details({ person }: { person: Person }): ReactElement {
  const { mayAct, done } = useFrame();
  // Only what was typed is held and sent, so another admin's edit of another field stands.
  const [typed, setTyped] = useState<Partial<Record<TextField, string>>>({});
  const { onSubmit, busy, problem } = useAction();
  const mayEdit = mayAct && person.active;
  const save = async (): Promise<void> => {
    const manager = typed.manager && managerIn(typed.manager);
    const { changed, notes } = await call<Edited>("POST", `/people/${person.id}`, {
      ...typed,
      manager,
    });
    setTyped({});
    const names = changed.map((field) => FIELD_NAMES[field]).join(", ");
    done([names ? `Saved: ${names}.` : "Nothing was changed.", ...notes].join(" "));
  };
  return (
    <Card title="Details">
      <Note outlook={personOutlook(person, person.active)} />
      <form className="stack" onSubmit={onSubmit(save)}>
        <div className="person-fields">
          {FIELDS.map((field) => (
            <Entry
              key={field}
              person={person}
              field={field}
              typed={typed[field]}
              readOnly={!mayEdit || isProviders(person, field)}
              onChange={(text) =>
                setTyped({
                  ...typed,
                  [field]: text === person.fields[field].value ? undefined : text,
                })
              }
            />
          ))}
        </div>
        <Problem text={problem} />
        {mayEdit && (
          <div className="row">
            <Button tone="primary" type="submit" aria-busy={busy}>
              Save
            </Button>
          </div>
        )}
      </form>
    </Card>
  );
}

function Entry(props: {
  person: Person;
  field: TextField;
  typed: string | undefined;
  readOnly: boolean;
  onChange(text: string): void;
}): ReactElement {
  const { person, field, typed, readOnly } = props;
  const id = useId();
  const value = typed ?? person.fields[field].value;
  const outlook = fieldOutlook(person, field, value);
  const input = { id, value, readOnly, "aria-describedby": `${id}-notes` };
  return (
    <div className="field">
      <label htmlFor={id}>{label(FIELD_NAMES[field])}</label>
      {field === "manager" && !readOnly ? (
        <ManagerInput {...input} personId={person.id} onChange={(text) => props.onChange(text)} />
      ) : (
        <input
          {...input}
          autoComplete="off"
          onChange={({ target }) => props.onChange(target.value)}
        />
      )}
      <div id={`${id}-notes`}>
        {outlook && <small className={outlook.warns ? "undone" : undefined}>{outlook.text}</small>}
        {typed !== undefined && <small>{HELP[field]}</small>}
      </div>
    </div>
  );
}

function StatusSwitch({ person }: { person: Person }): ReactElement {
  const { done } = useFrame();
  const { id, name, active, reports } = person;
  const verb = active ? "Deactivate" : "Reactivate";
  const submit = async (): Promise<void> => {
    const { notes } = await call<Edited>("POST", `/people/${id}`, { active: !active });
    done([`${name} is ${active ? "deactivated" : "active again"}.`, ...notes].join(" "));
  };
  return (
    <DialogButton label={verb} title={`${verb} ${name}?`} confirm={verb} submit={submit}>
      <p>
        {active
          ? "They can no longer book or approve. Their own waiting requests are cancelled, and those that wait for their answer move on. A trip that is booked stays, and comes up under Needs attention."
          : "They can book and approve again. Whatever was cancelled when they left stays cancelled."}
      </p>
      {active && reports > 0 && (
        <p>{counted(reports, "person", "people")} will need a new manager.</p>
      )}
      <Note outlook={personOutlook(person, !active)} />
    </DialogButton>
  );
}
