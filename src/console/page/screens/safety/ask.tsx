import { useState, type ReactElement } from "react";
import { useLocation } from "wouter";
import type { Whereabouts } from "../../../../admin/reports/whereabouts.js";
import { call, useAction, withQuery } from "../../api.js";
import { Button, Dialog, Field, Problem } from "../../parts.js";
import { counted } from "../../words.js";
import { Recipients } from "./recipients.js";

/** `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The list is fixed when the dialog opens, so exactly the people whom it shows are asked. */
export function AskButton({ search }: { search: Record<string, string> }): ReactElement {
  const [, navigate] = useLocation();
  const [shown, setShown] = useState<(Whereabouts & { id: string }) | null>(null);
  const opening = useAction();
  const open = async (): Promise<void> => {
    const path = withQuery("/whereabouts", { ...search, all: "true" });
    setShown({ ...(await call<Whereabouts>("GET", path)), id: newId() });
  };
  return (
    <>
      <Button tone="primary" aria-busy={opening.busy} onClick={() => opening.run(open)}>
        Ask “Are you safe?”
      </Button>
      <Problem text={opening.problem} />
      {shown && (
        <Dialog
          title="Ask “Are you safe?”"
          confirm={`Send to ${counted(shown.total, "person", "people")}`}
          onClose={() => setShown(null)}
          submit={async (field) => {
            const { id, travellers } = shown;
            const people = travellers.map((traveller) => traveller.id);
            await call("POST", "/safety", { ...search, id, people, note: field("note") });
            navigate(`/whereabouts?question=${id}`);
          }}
        >
          <p>
            Each gets a private message in your name, with the buttons <strong>I'm safe</strong> and{" "}
            <strong>I need help</strong>. If anybody needs help, you and the other admins are
            messaged at once.
          </p>
          <Recipients people={shown.travellers} />
          <Field label="A line of your own (optional, sent as you write it)">
            <input name="note" maxLength={500} autoComplete="off" />
          </Field>
        </Dialog>
      )}
    </>
  );
}
