import { useState, type ReactElement, type ReactNode } from "react";
import type { Terms } from "../../cases.js";
import { call, useAction } from "../api.js";
import { Button, Dialog, Problem, useFrame } from "../parts.js";

type Props = { path: string; what: "trip" | "order"; children?: ReactNode };

/** Asks the supplier what would come back, and shows that before anything is cancelled. */
export function CancelButton({ path, what, children }: Props): ReactElement {
  const { done } = useFrame();
  const [shown, setShown] = useState<Terms | null>(null);
  const asking = useAction();
  const quote = async (): Promise<void> => setShown(await call("POST", `${path}/quote`, {}));
  return (
    <>
      <Button aria-busy={asking.busy} onClick={() => asking.run(quote)}>
        Cancel the {what}
      </Button>
      <Problem text={asking.problem} />
      {shown && (
        <Dialog
          title={`Cancel this ${what}?`}
          confirm={`Yes, cancel the ${what}`}
          onClose={() => setShown(null)}
          submit={async () => {
            await call("POST", path, shown);
            done(what === "trip" ? "Wayleave is cancelling the trip." : "The order is cancelled.");
          }}
        >
          {shown.terms.map((line) => (
            <p key={line}>{line}.</p>
          ))}
          {shown.terms.length === 0 && <p>Nothing has been paid for it.</p>}
          {what === "trip" && (
            <p>
              All of it is cancelled, in your name. The traveller is told, and so is anyone who
              approved it.
            </p>
          )}
          {children}
        </Dialog>
      )}
    </>
  );
}
