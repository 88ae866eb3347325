import { useEffect, useState, type ReactNode } from "react";
import type { DemoState } from "../protocol.js";
import { Clock } from "./chat/chat-parts.js";
import { useActs } from "./server.js";

export function SkipAhead({ trip, aheadMs }: Pick<DemoState, "trip" | "aheadMs">): ReactNode {
  const { perform, result } = useActs();
  const [realMs, setRealMs] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setRealMs(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const timer = trip?.nextTimer;
  return (
    <div className="skip-ahead">
      <p role="alert">{result?.ok === false && result.note}</p>
      <Clock atMs={realMs + aheadMs} />
      <button
        type="button"
        aria-disabled={!timer}
        title={
          timer
            ? undefined
            : "While a trip waits for approval, this jumps to its next reminder, escalation or deadline."
        }
        onClick={() => timer && void perform({ kind: "skip", to: timer.at })}
      >
        {timer ? `Skip to the ${timer.what}` : "Skip ahead"}
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d="M2 3.5v9L8 8zM8 3.5v9L14 8z" />
        </svg>
      </button>
    </div>
  );
}
