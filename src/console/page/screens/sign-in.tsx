import type { ReactElement, ReactNode } from "react";
import { call, setSignedOut, useAction } from "../api.js";
import mark from "../mark.svg";
import { replacePage } from "../navigation.js";
import { Button, Problem } from "../parts.js";

// The server puts these in the page when single sign-on is set up.
const SSO_URL = document.querySelector<HTMLAnchorElement>("#sso")?.href;
const GIVES_CHAT_LINKS = !document.querySelector("#sso.required");
export const REFUSAL: string | undefined = document.querySelector("#refusal")?.textContent;

function SignInCard({ children }: { children: ReactNode }): ReactElement {
  return (
    <main className="sign-in">
      <img src={mark} alt="" />
      <h1>Sign in to Wayleave</h1>
      {children}
    </main>
  );
}

function SsoLink({ href }: { href: string }): ReactElement {
  const url = new URL(href);
  // A session can end on another page than the one that the server sent.
  if (!REFUSAL) url.searchParams.set("to", location.pathname + location.search);
  return (
    <a className="button primary" href={url.href}>
      Sign in with single sign-on
    </a>
  );
}

function HowToSignIn(): ReactElement {
  return (
    <>
      {SSO_URL && <SsoLink href={SSO_URL} />}
      <p className="soft">
        {SSO_URL ? "Or, for" : "For"} a link,{" "}
        {GIVES_CHAT_LINKS && (
          <>
            write <strong>console</strong> to Wayleave in Slack or Teams, or{" "}
          </>
        )}
        run <code>wayleave admin link EMAIL</code> on the server.
      </p>
    </>
  );
}

export function SignedOut(): ReactElement {
  return (
    <SignInCard>
      <Problem text={REFUSAL} />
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
