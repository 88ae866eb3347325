import { useEffect, useRef, useState, type ReactElement } from "react";
import type { NewToken } from "../../../../admin/tokens.js";
import type { Scope, Token } from "../../../../store/access/tokens.js";
import { call, useData } from "../../api.js";
import {
  Button,
  Card,
  DialogButton,
  Empty,
  Field,
  Loaded,
  Pair,
  Table,
  useFrame,
  type Column,
} from "../../parts.js";
import { instant } from "../../words.js";

const SCOPES: Record<Scope, { name: string; may: string }> = {
  read: { name: "Read", may: "Sees trips, approvals, people, spending and all that was typed" },
  write: {
    name: "Read and write",
    may: "Also edits people, marks them away and reassigns requests",
  },
  scim: { name: "Directory (SCIM)", may: "Lets Okta or Entra add, change and remove people" },
};

const COLUMNS: Column<Token>[] = [
  { head: "Name", cell: ({ name }) => <bdi>{name}</bdi> },
  {
    head: "Access",
    cell: ({ scope }) => <Pair main={SCOPES[scope].name}>{SCOPES[scope].may}</Pair>,
  },
  { head: "Created", cell: ({ createdAt }) => instant(createdAt) },
  { head: "Last used", cell: ({ lastUsedAt }) => (lastUsedAt ? instant(lastUsedAt) : "Never") },
];

export function TokensCard(): ReactElement {
  const { mayAct } = useFrame();
  const [made, setMade] = useState<NewToken | null>(null);
  const actions: Column<Token> = {
    head: "Actions",
    cell: ({ name }) => (
      <Revoke key={name} name={name} onRevoked={() => name === made?.name && setMade(null)} />
    ),
  };
  return (
    <Card
      title="Tokens"
      note="A token is the password of another system. No token can approve, decline or buy."
      aside={mayAct && !made && <Create onMade={setMade} />}
    >
      {made && <ShownOnce made={made} onDone={() => setMade(null)} />}
      <Loaded from={useData<Token[]>("/tokens")}>
        {(tokens) =>
          tokens.length === 0 ? (
            <Empty title="There are no tokens">
              {mayAct ? "Create" : "An admin can create"} one for each system that reads from
              Wayleave, or keeps its people up to date.
            </Empty>
          ) : (
            <Table
              label="Tokens"
              columns={mayAct ? [...COLUMNS, actions] : COLUMNS}
              rows={tokens}
            />
          )
        }
      </Loaded>
    </Card>
  );
}

function Create({ onMade }: { onMade: (made: NewToken) => void }): ReactElement {
  const { done } = useFrame();
  const [scope, setScope] = useState<Scope>("read");
  return (
    <DialogButton
      label="Create a token"
      title="Create a token"
      confirm="Create"
      submit={async (field) => {
        const made = await call<NewToken>("POST", "/tokens", { name: field("name"), scope });
        onMade(made);
        done(`The token ${made.name} is created.`);
      }}
    >
      <Field label="Name of the system that will use it">
        <input name="name" required maxLength={50} autoComplete="off" />
      </Field>
      <Field label="Access">
        <select value={scope} onChange={({ target }) => setScope(target.value as Scope)}>
          {Object.entries(SCOPES).map(([value, { name }]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </Field>
      <p className="soft">{SCOPES[scope].may}.</p>
    </DialogButton>
  );
}

function ShownOnce({ made, onDone }: { made: NewToken; onDone: () => void }): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("");
  useEffect(() => input.current?.focus(), []);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(made.token);
      setOutcome("Copied.");
    } catch {
      // A browser gives no clipboard to a page on plain http.
      input.current?.focus();
      setOutcome("Your browser would not copy it. It is selected: press Ctrl+C or ⌘C.");
    }
  };
  return (
    <div className="notice stack">
      <strong>Copy this token now, and keep it secret. It cannot be shown again.</strong>
      <Field label={`Token for ${made.name}`}>
        <input ref={input} readOnly value={made.token} onFocus={({ target }) => target.select()} />
      </Field>
      <div className="row">
        <Button tone="primary" onClick={() => void copy()}>
          Copy
        </Button>
        <Button onClick={onDone}>I have saved it</Button>
        <span aria-live="polite">{outcome}</span>
      </div>
    </div>
  );
}

function Revoke({ name, onRevoked }: { name: string; onRevoked: () => void }): ReactElement {
  const { done } = useFrame();
  return (
    <DialogButton
      label="Revoke"
      title={`Revoke the token ${name}?`}
      confirm="Revoke"
      submit={async () => {
        await call("POST", "/tokens/revoke", { name });
        onRevoked();
        done(`The token ${name} is revoked.`);
      }}
    >
      <p>The system that uses it is refused from now on. This cannot be undone.</p>
    </DialogButton>
  );
}
