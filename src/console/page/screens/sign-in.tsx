import type { ReactElement, ReactNode } from "react";
import { call, setSignedOut, useAction } from "../api.js";
import mark from "../mark.svg";
import { replacePage } from "../navigation.js";
import { Button, Problem } from "../parts.js";

function SignInCard({ children }: { children: ReactNode }): ReactElement {
  return (
    <main className="sign-in">
      <img src={mark} alt="" />
      <h1>Sign in to Wayleave</h1>
      {children}
    </main>
  );
}

function HowToSignIn(): ReactElement {
  return (
    <p className="soft">
      For a link, write <strong>console</strong> to Wayleave in Slack or Teams, or run{" "}
      <code>wayleave admin link EMAIL</code> on the server.
    </p>
  );
}

export function SignedOut(): ReactElement {
  return (
    <SignInCard>
      <HowToSignIn />
    </SignInCard>
  );
}

/** It waits for a press, since some link scanners run a page's scripts. */
export function SignIn({ token }: { token: string }): ReactElement {
  const { run, problem, busy } = useAction();
  const signIn = async (): Promise<void> => {
    await call("POST", "/sign-in", { token });
    setSignedOut(false);
    replacePage("");
  };
  return (
    <SignInCard>
      <Problem text={problem} />
      {problem ? <HowToSignIn /> : <p className="soft">This link works once, in one browser.</p>}
      <Button tone="primary" autoFocus aria-busy={busy} onClick={() => run(signIn)}>
        Sign in
      </Button>
    </SignInCard>
  );
}
