// The pieces that every page is made of.
import { createContext, useContext, useEffect, useId, useRef, useState } from "react";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { Link } from "wouter";
import type { Status } from "../../trip/statuses.js";
import type { Overview } from "../overview.js";
import { download, useAction, type Loading } from "./api.js";
import { STATUS_WORDS, type Tone } from "./words.js";

type Children = { children?: ReactNode };

export type FrameState = Overview & {
  mayAct: boolean;
  /** False for finance, which is sent nothing that people typed, and has only the pages about money. */
  seesWords: boolean;
  /** Says what has just been done, and reloads the page's data. */
  done(message: string): void;
};
export const FrameContext = createContext<FrameState | null>(null);

export function useFrame(): FrameState {
  const frame = useContext(FrameContext);
  if (!frame) throw new Error("A page was drawn outside the console's frame.");
  return frame;
}

export function Page(
  props: { title: string; intro?: ReactNode; aside?: ReactNode } & Children,
): ReactElement {
  useEffect(() => void (document.title = `${props.title} · Wayleave`), [props.title]);
  return (
    <>
      <header className="page-head">
        <div>
          <h1>{props.title}</h1>
          {props.intro && <p className="soft">{props.intro}</p>}
        </div>
        {props.aside}
      </header>
      {props.children}
    </>
  );
}

export function Card(
  props: { title: ReactNode; note?: ReactNode; aside?: ReactNode; tone?: Tone } & Children,
): ReactElement {
  const id = useId();
  return (
    <section className={`card ${props.tone ?? ""}`} aria-labelledby={id}>
      <div className="card-head">
        <div>
          <h2 id={id}>{props.title}</h2>
          {props.note && <p className="soft">{props.note}</p>}
        </div>
        {props.aside}
      </div>
      {props.children}
    </section>
  );
}

type LoadedProps<Answer> = { from: Loading<Answer>; children: (data: Answer) => ReactNode };

export function Loaded<Answer>({ from, children }: LoadedProps<Answer>): ReactElement {
  const { data, error } = from;
  return (
    <>
      <Problem text={error?.message} />
      {data === undefined ? !error && <p className="loading soft">Loading…</p> : children(data)}
    </>
  );
}

export function Problem({ text }: { text: string | null | undefined }): ReactNode {
  if (!text) return null;
  return (
    <p role="alert" className="notice bad">
      {text}
    </p>
  );
}

export function Empty({ title, children }: { title: string } & Children): ReactElement {
  return (
    <div className="empty">
      <strong>{title}</strong>
      <p className="soft">{children}</p>
    </div>
  );
}

export function Badge({ tone = "plain", children }: { tone?: Tone } & Children): ReactElement {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function StatusBadge({ status }: { status: Status }): ReactElement {
  const [words, tone] = STATUS_WORDS[status];
  return <Badge tone={tone}>{words}</Badge>;
}

export function Field({ label, children }: { label: string } & Children): ReactElement {
  return (
    <label className="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function Search(props: {
  label: string;
  hint: string;
  value: string | undefined;
  onChange(value: string): void;
}): ReactElement {
  return (
    <label className="field search">
      <span>{props.label}</span>
      <input
        type="search"
        maxLength={200}
        placeholder={props.hint}
        value={props.value ?? ""}
        onChange={({ target }) => props.onChange(target.value)}
      />
    </label>
  );
}

export function Button(
  props: { tone?: "primary" | "quiet" } & ComponentProps<"button">,
): ReactElement {
  const { tone = "", ...rest } = props;
  return <button type="button" className={`button ${tone}`} {...rest} />;
}

export function DownloadButton({ path, children }: { path: string } & Children): ReactElement {
  const { run, busy, problem } = useAction();
  return (
    <>
      <Button aria-busy={busy} onClick={() => run(() => download(path))}>
        {children}
      </Button>
      <Problem text={problem} />
    </>
  );
}

export type Column<Row> = { head: string; cell(row: Row): ReactNode; number?: true };

/** On a narrow screen each row becomes a small card, labelled from `data-head`. */
export function Table<Row>(props: {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
}): ReactElement {
  const align = ({ number }: Column<Row>): string | undefined => number && "number";
  return (
    <table className="table" aria-label={props.label}>
      <thead>
        <tr>
          {props.columns.map((column) => (
            <th key={column.head} scope="col" className={align(column)}>
              {column.head}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {props.rows.map((row, index) => (
          <tr key={index}>
            {props.columns.map((column) => (
              <td key={column.head} data-head={column.head} className={align(column)}>
                <div>{column.cell(row)}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The views of one page, each at an address of its own. */
export function Tabs(props: {
  current: string;
  tabs: { key: string; label: ReactNode; to: string }[];
}): ReactElement {
  return (
    <div className="tabs" role="group" aria-label="Show">
      {props.tabs.map(({ key, label, to }) => (
        <Link key={key} to={to} aria-current={key === props.current ? "true" : undefined}>
          {label}
        </Link>
      ))}
    </div>
  );
}

type PageLink = { label: string; to: string } | false;

/** The links under one page of a list. Each is given only if there is such a page. */
export function Pager(props: { first?: PageLink; next?: PageLink }): ReactElement {
  return (
    <div className="row between">
      {[props.first, props.next].map(
        (link) =>
          link && (
            <Link key={link.label} to={link.to} onClick={() => scrollTo(0, 0)}>
              {link.label}
            </Link>
          ),
      )}
    </div>
  );
}

export function Pair({ main, children }: { main: ReactNode } & Children): ReactElement {
  return (
    <>
      <bdi>{main}</bdi>
      <small>{children}</small>
    </>
  );
}

type DialogProps = Children & {
  title: string;
  confirm: string;
  submit(field: (name: string) => string): Promise<unknown>;
};

/** A button that opens a `Dialog`. */
export function DialogButton({ label, ...dialog }: DialogProps & { label: string }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>{label}</Button>
      {isOpen && <Dialog {...dialog} onClose={() => setOpen(false)} />}
    </>
  );
}

/** Asks before anything is changed. The browser keeps the focus inside, and closes it on Escape. */
export function Dialog(props: DialogProps & { onClose(): void }): ReactElement {
  const action = useAction();
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={props.onClose}>
      <form
        onSubmit={action.onSubmit(async (form) => {
          await props.submit((name) => form.get(name) as string);
          dialog.current?.close();
        })}
      >
        <h2 id={id}>{props.title}</h2>
        {props.children}
        <Problem text={action.problem} />
        <div className="row end">
          <Button onClick={() => dialog.current?.close()}>Not now</Button>
          <Button tone="primary" type="submit" aria-busy={action.busy}>
            {props.confirm}
          </Button>
        </div>
      </form>
    </dialog>
  );
}
