import type { ReactNode } from "react";
import type { DemoState, SwitchName } from "../protocol.js";
import { useActs } from "./server.js";

const SWITCHES: { name: SwitchName; label: string; effect: string }[] = [
  { name: "price-rise", label: "Price rises", effect: "The next fare confirmed costs 20% more" },
  { name: "sold-out", label: "Fare sells out", effect: "The next fare confirmed is gone" },
  {
    name: "lost-reply",
    label: "Reply is lost",
    effect: "The next sale is made, but never answered",
  },
  {
    name: "hotel-fails-after-ticket",
    label: "Hotel fails after ticket",
    effect: "The ticket is issued, then the room is refused",
  },
];

export function Switches({ switches, product }: DemoState): ReactNode {
  const { perform, result } = useActs();
  const armed = SWITCHES.findLast(({ name }) => switches[name] === "armed");
  const busy = product.phase === "starting" || product.phase === "restarting";
  return (
    <section className="panel switches" aria-label="Switches">
      <h2 className="caption">
        Make it go wrong
        <span role="status" data-failed={result?.ok === false}>
          {result?.note ?? armed?.effect ?? "Each switch fires once"}
        </span>
      </h2>
      <div className="switch-grid">
        {SWITCHES.map(({ name, label, effect }) => (
          <button
            key={name}
            type="button"
            role="switch"
            aria-checked={switches[name] === "armed"}
            title={effect}
            data-position={switches[name]}
            onClick={() =>
              void perform({ kind: "switch", name, armed: switches[name] !== "armed" })
            }
          >
            <span className="track" />
            <span>
              {label}
              {switches[name] !== "off" && (
                <small>{switches[name] === "armed" ? "Armed" : "Fired"}</small>
              )}
            </span>
          </button>
        ))}
        <button
          type="button"
          className="restart"
          aria-disabled={busy}
          onClick={() => busy || void perform({ kind: "restart" })}
        >
          {product.phase === "stopped" ? "Start the server" : "Kill and restart"}
          <small>
            {product.phase === "running"
              ? `kill -9 ${product.pid}`
              : `${product.phase}${busy ? "…" : ""}`}
          </small>
        </button>
      </div>
    </section>
  );
}
