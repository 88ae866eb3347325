import type { ReactNode } from "react";
import { AuditPane } from "./chat/audit-pane.js";
import { hintFor } from "./guidance.js";
import { Ledger } from "./ledger.js";
import mark from "./mark.svg";
import { useDemoState } from "./server.js";
import { SkipAhead } from "./skip-ahead.js";
import { SlackPane } from "./chat/slack-pane.js";
import { StateMap } from "./state-map.js";
import { Switches } from "./switches.js";
import { TeamsPane } from "./chat/teams-pane.js";

const HISTORY = {
  coming: "Making past trips…",
  ready: "With past trips",
  failed: "No past trips",
};

export function App(): ReactNode {
  const { state, connected } = useDemoState();
  const hint = connected ? hintFor(state) : "The demo has stopped. Run npm start to begin again.";
  return (
    <div className="page">
      <header className="masthead">
        <img src={mark} alt="" width="32" height="32" />
        <div>
          <h1>Wayleave</h1>
          <p className="tagline">The real product. Stand-in chats, sample people.</p>
        </div>
        <p className="hint" role="status">
          {hint}
        </p>
        {state && connected && <SkipAhead trip={state.trip} aheadMs={state.aheadMs} />}
        {state && connected && (
          <a className="console-link" href="/demo/console" target="_blank">
            Admin console
            <small>{HISTORY[state.history]}</small>
          </a>
        )}
      </header>
      {state && (
        <main>
          <div className="panes">
            <SlackPane users={state.slack} trip={state.trip} />
            <TeamsPane users={state.teams} />
            <div className="records">
              <AuditPane messages={state.audit} />
              <Ledger orders={state.orders} />
            </div>
          </div>
          <div className="dock">
            <StateMap trip={state.trip} />
            <Switches positions={state.switches} product={state.product} />
          </div>
        </main>
      )}
    </div>
  );
}
