import { useRef, useState, type ReactElement } from "react";
import { Link } from "wouter";
import type { Press, PressResult } from "../../../../admin/trips/change/press.js";
import type { ChangeView } from "../../../../admin/trips/change/view.js";
import type { Field as FormField, Form } from "../../../../messages/view.js";
import type { TripPage } from "../../../trips.js";
import {
  call,
  refresh,
  useAction,
  useData,
  usePolling,
  withQuery,
  type ApiError,
} from "../../api.js";
import { Badge, Dialog, Field, Loaded, Page, Problem } from "../../parts.js";
import { READERS_ZONE } from "../../words.js";
import { Blocks } from "./blocks.js";

const BUSY_POLL_MS = 700;
export const WAITING_POLL_MS = 4000;
const MOST_UNFOLDED = 6;

export function ChangePage({ trip }: { trip: TripPage }): ReactElement {
  const path = withQuery(`/trips/${trip.id}/change`, { zone: READERS_ZONE });
  const loading = useData<ChangeView>(path);
  const { data: view } = loading;
  const action = useAction();
  // The form keeps the round that it was opened in, whatever the page has loaded since.
  const [asked, setAsked] = useState<{ form: Form; press: Press } | null>(null);
  const card = useRef<HTMLElement>(null);
  // A reload that finds the session over would take a form away, with what was typed in it.
  const isWaiting = view?.isWaiting && !asked;
  usePolling(loading, view?.isBusy ? BUSY_POLL_MS : isWaiting ? WAITING_POLL_MS : null);

  async function send(press: Press): Promise<void> {
    const result = await call<PressResult>("POST", path, press).catch((error: ApiError) => {
      if (error.status !== 401) refresh();
      throw error;
    });
    refresh();
    if (result.kind === "invalid") throw new Error(Object.values(result.errors).join("\n"));
    if (result.kind === "form") setAsked({ form: result.form, press });
    // The button that was pressed is about to go, and the next step starts at the top.
    else card.current?.focus({ preventScroll: true });
  }

  return (
    <Page
      title={`Change ${trip.name}'s trip`}
      intro={`This is the trip as ${trip.name} sees it in chat, under their policy. What you do is recorded in your name, and they are told. Nothing is bought or cancelled until you confirm it.`}
      aside={
        <Link className="button" to={`/trips/${trip.id}`}>
          Back to the trip
        </Link>
      }
    >
      <Problem text={action.problem} />
      <Loaded from={loading}>
        {({ whyNot, blocks, round, isBusy }) => (
          <>
            {whyNot && <p className="notice warn">{whyNot}</p>}
            <section ref={card} tabIndex={-1} className="card view" aria-label="The booking">
              <Blocks
                blocks={blocks}
                onPress={(pressed) =>
                  action.run(() =>
                    send({ round, action: pressed, values: null }).finally(() => scrollTo(0, 0)),
                  )
                }
              />
              <p className="soft" role="status">
                {isBusy || action.busy
                  ? "Working…"
                  : "The times of flights, trains and cars are local to each place."}{" "}
                {trip.sandbox && <Badge>Sandbox, not real</Badge>}
              </p>
            </section>
          </>
        )}
      </Loaded>
      {asked && (
        <Dialog
          title={asked.form.title}
          confirm={asked.form.submitLabel}
          onClose={() => setAsked(null)}
          submit={(valueOf) => {
            const values = asked.form.fields.map(({ name }) => [name, valueOf(name)] as const);
            return send({ ...asked.press, values: Object.fromEntries(values) });
          }}
        >
          {asked.form.intro && <p className="lines">{asked.form.intro}</p>}
          <Fields fields={asked.form.fields} />
        </Dialog>
      )}
    </Page>
  );
}

/** For someone about to cancel all of a trip, if its parts can also go one by one. */
export function OnlyOnePart({ id }: { id: string }): ReactElement | null {
  const { data } = useData<ChangeView>(`/trips/${id}/change`);
  const buttons = data?.blocks.flatMap((block) => (block.kind === "buttons" ? block.buttons : []));
  if (!buttons?.some(({ label }) => label.startsWith("Cancel only"))) return null;
  return (
    <p>
      To cancel only one part, <Link to={`/trips/${id}?change=1`}>change the trip</Link> instead.
    </p>
  );
}

/** A long form folds away what is neither needed nor filled in, such as further stops. */
function Fields({ fields }: { fields: FormField[] }): ReactElement {
  const folded = fields.filter(
    (one) => fields.length > MOST_UNFOLDED && one.optional && !one.initial,
  );
  const draw = (field: FormField): ReactElement => (
    <Field key={field.name} label={field.label + (field.optional ? " (optional)" : "")}>
      <Input field={field} />
      {field.hint && <small>{field.hint}</small>}
    </Field>
  );
  return (
    <>
      {fields.filter((field) => !folded.includes(field)).map(draw)}
      {folded.length > 0 && (
        <details>
          <summary>More choices</summary>
          <div className="stack">{folded.map(draw)}</div>
        </details>
      )}
    </>
  );
}

function Input({ field }: { field: FormField }): ReactElement {
  const common = { name: field.name, defaultValue: field.initial, required: !field.optional };
  if (field.kind === "date") return <input type="date" max="9999-12-31" {...common} />;
  if (field.kind === "choice")
    return (
      <select {...common}>
        {(field.optional || !field.initial) && <option value="">–</option>}
        {field.options.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    );
  const text = { ...common, maxLength: field.maxLength, autoComplete: "off" };
  return field.kind === "text" && field.multiline ? (
    <textarea rows={3} {...text} />
  ) : (
    <input {...text} />
  );
}
