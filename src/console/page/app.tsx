// The frame around every page: who is signed in, the menu, and what has just been done.
import { useEffect, useRef, useState, type ReactElement } from "react";
import { Link, Redirect, Route, Switch, useLocation, useRoute } from "wouter";
import type { Overview } from "../overview.js";
import type { Session } from "../session.js";
import type { Role } from "../sign-in.js";
import { ActivityPage } from "./screens/activity.js";
import {
  call,
  refresh,
  refreshIfSeen,
  setCsrfToken,
  useAction,
  useData,
  useSignedOut,
} from "./api.js";
import { ApprovalsPage } from "./screens/approvals.js";
import { AttentionPage } from "./screens/attention.js";
import { BudgetsPage } from "./screens/budgets.js";
import { IntegrationsPage } from "./screens/integrations/page.js";
import mark from "./mark.svg";
import { useFragment } from "./navigation.js";
import { Button, Empty, Loaded, Page, Problem, FrameContext } from "./parts.js";
import { PeoplePage } from "./screens/people/directory.js";
import { PersonPage } from "./screens/people/person.js";
import { PolicyPage } from "./screens/policy/page.js";
import { ReportsPage } from "./screens/reports.js";
import { SignedOut, SignIn } from "./screens/sign-in.js";
import { StatementPage } from "./screens/statement.js";
import { TripPage } from "./screens/trip/page.js";
import { TripsPage } from "./screens/trips.js";
import { WhereaboutsPage } from "./screens/whereabouts.js";
import { instant } from "./words.js";

const REFRESH_MS = 30_000;
/** After an action the server's workers carry on with the trip, so the page reloads its data a few times. */
const FOLLOW_UPS_MS = [0, 1000, 4000];

const PAGES = [
  { path: "", name: "Needs attention", Body: AttentionPage, count: "attention" },
  { path: "/approvals", name: "Approvals", Body: ApprovalsPage, count: "approvals" },
  { path: "/trips", name: "Trips", Body: TripsPage },
  { path: "/whereabouts", name: "Who is where", Body: WhereaboutsPage },
  { path: "/reports", name: "Reports", Body: ReportsPage },
  { path: "/budgets", name: "Budgets", Body: BudgetsPage },
  { path: "/statement", name: "Statement", Body: StatementPage },
  { path: "/policy", name: "Policy", Body: PolicyPage },
  { path: "/people", name: "People", Body: PeoplePage },
  { path: "/integrations", name: "Integrations", Body: IntegrationsPage },
  { path: "/activity", name: "Activity", Body: ActivityPage },
] as const;

const FINANCE_PAGES = ["/trips", "/reports", "/budgets", "/statement"];

const ROLE_NAMES: Record<Role, string> = {
  admin: "Admin",
  auditor: "Auditor, read only",
  finance: "Finance",
};

/** "/trips", of "/trips/WL-7K2Q". */
function sectionOf(path: string): string {
  return /^\/[^/]+/.exec(path)?.[0] ?? "";
}

function isOpenTo(role: Role, path: string): boolean {
  return role !== "finance" || FINANCE_PAGES.includes(path);
}

export function App(): ReactElement {
  const token = useFragment();
  const isSignedOut = useSignedOut();
  const [isLink] = useRoute("/sign-in");
  if (isLink && token) return <SignIn key={token} token={token} />;
  return isLink || isSignedOut ? <SignedOut /> : <Gate />;
}

function Gate(): ReactElement {
  const session = useData<Session>("/session");
  if (!session.data) return <Problem text={session.error?.message} />;
  setCsrfToken(session.data.csrfToken);
  return <Frame session={session.data} />;
}

function Frame({ session }: { session: Session }): ReactElement {
  const [path] = useLocation();
  const overview = useData<Overview>("/overview");
  const [notice, setNotice] = useState({ path, text: "" });
  const main = useRef<HTMLElement>(null);
  const opened = useRef(path);
  const leaving = useAction();
  useEffect(() => {
    const timer = setInterval(refreshIfSeen, REFRESH_MS);
    // This also takes up a session that was begun in another tab.
    document.addEventListener("visibilitychange", refreshIfSeen);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", refreshIfSeen);
    };
  }, []);
  useEffect(() => {
    if (opened.current === path) return;
    opened.current = path;
    setNotice({ path, text: "" });
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path]);

  const done = (text: string): void => {
    setNotice({ path, text });
    scrollTo(0, 0);
    for (const afterMs of FOLLOW_UPS_MS) setTimeout(refresh, afterMs);
  };
  return (
    <div className="frame">
      <a className="skip" href="#main">
        Skip to the page
      </a>
      <header className="side">
        <p className="brand">
          <img src={mark} alt="" /> Wayleave
        </p>
        <nav aria-label="Console">
          {PAGES.filter((page) => isOpenTo(session.role, page.path)).map((page) => {
            const count = "count" in page ? overview.data?.[page.count] : 0;
            const isHere = page.path === sectionOf(path);
            return (
              <Link key={page.path} to={page.path} aria-current={isHere ? "page" : undefined}>
                {page.name}
                {!!count && <span className={`count ${page.path ? "" : "urgent"}`}>{count}</span>}
              </Link>
            );
          })}
        </nav>
        <div className="visitor">
          <p>
            <bdi>{session.name}</bdi>
            <small>{ROLE_NAMES[session.role]}</small>
          </p>
          <Button
            tone="quiet"
            onClick={() => leaving.run(() => call("DELETE", "/session").finally(refresh))}
          >
            Sign out
          </Button>
          <Problem text={leaving.problem && `You are still signed in. ${leaving.problem}`} />
        </div>
      </header>
      <main id="main" ref={main} tabIndex={-1}>
        <div role="status">
          {notice.path === path && notice.text && <p className="notice good">{notice.text}</p>}
        </div>
        <Loaded from={overview}>
          {(data) => (
            <FrameContext
              value={{
                ...data,
                mayAct: session.role === "admin",
                seesWords: session.role !== "finance",
                done,
              }}
            >
              {data.delivery.map(({ found, fix, since }) => (
                <p key={found} className="notice bad" role="alert">
                  <strong>{found}</strong> The oldest has waited since {instant(since)}. {fix}
                </p>
              ))}
              {data.webhooks && (
                <p className="notice warn">
                  <strong>{data.webhooks.found}</strong> {data.webhooks.fix}{" "}
                  {path !== "/integrations" && <Link to="/integrations">See the events</Link>}
                </p>
              )}
              {data.buying.paused && (
                <p className="notice warn">
                  Buying was paused by {data.buying.by} on {instant(data.buying.since ?? data.now)}.
                  Nothing new can be booked.
                </p>
              )}
              <CurrentPage role={session.role} />
            </FrameContext>
          )}
        </Loaded>
      </main>
    </div>
  );
}

function CurrentPage({ role }: { role: Role }): ReactElement {
  const [here] = useLocation();
  const section = sectionOf(here);
  if (!isOpenTo(role, section)) {
    if (section === "") return <Redirect to="/reports" replace />;
    return (
      <Page title="Not for your role">
        <Empty title="The finance role does not cover this page">
          Choose one from the menu, or ask an admin.
        </Empty>
      </Page>
    );
  }
  return (
    <Switch>
      {PAGES.map(({ path, Body }) => (
        <Route key={path} path={path || "/"} component={Body} />
      ))}
      <Route path={/^\/trips\/(?<id>[\w-]+)\/?$/}>
        {({ id = "" }) => <TripPage key={id} id={id} />}
      </Route>
      <Route path={/^\/people\/(?<id>[\w-]+)\/?$/}>
        {({ id = "" }) => <PersonPage key={id} id={id} />}
      </Route>
      <Route>
        <Page title="Not found">
          <Empty title="There is no such page">Choose one from the menu.</Empty>
        </Page>
      </Route>
    </Switch>
  );
}
