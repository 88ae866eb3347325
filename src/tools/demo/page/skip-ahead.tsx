import { useEffect, useState, type ReactNode } from "react";
import type { DemoState } from "../protocol.js";
import { useActs } from "./server.js";

export function SkipAhead({ trip, aheadMs }: Pick<DemoState, "trip" | "aheadMs">): ReactNode {
  const { perform, result } = useActs();
  const [realMs, setRealMs] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setRealMs(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const timer = trip?.nextTimer;
  const now = new Date(realMs + aheadMs);
  return (
    <div className="skip-ahead">
      <p role="alert">{result?.ok === false && result.note}</p>
      <time>
        {now.toLocaleString([], { weekday: "short", hour: "numeric", minute: "2-digit" })}
      </time>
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
