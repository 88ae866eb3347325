// Bars drawn with plain elements, so that every figure is also text for a screen reader.
import type { ReactElement } from "react";
import type { Bar } from "../../admin/reports/spend.js";
import { month } from "./words.js";

type Props = {
  bars: Bar[];
  /** The exact figure. */
  show(value: number): string;
  empty: string;
};

const MOST_LABELS = 12;

function share(value: number, most: number): string {
  return value > 0 ? `max(2px, ${(100 * value) / most}%)` : "0";
}

function Nothing({ text }: { text: string }): ReactElement {
  return <p className="no-chart soft">{text}</p>;
}

export function Ranking({ bars, show, empty }: Props): ReactElement {
  const most = Math.max(0, ...bars.map(({ value }) => Math.abs(value)));
  if (most === 0) return <Nothing text={empty} />;
  return (
    <ul className="ranking">
      {bars.map(({ name, value }, index) => (
        <li key={index}>
          <bdi>{name}</bdi>
          <span className="track">
            <span style={{ width: share(value, most) }} />
          </span>
          <span className="number">{show(value)}</span>
        </li>
      ))}
    </ul>
  );
}

/** `brief` is the figure above each column. A month whose value is null has no figure. */
export function ByMonth(
  props: Omit<Props, "bars"> & {
    bars: { name: string; value: number | null }[];
    brief(value: number): string;
    top?: number;
  },
): ReactElement {
  const { bars, show, brief, empty, top } = props;
  // A month of refunds is below zero. It has its figure, and no bar.
  const most = top ?? Math.max(0, ...bars.map(({ value }) => Math.abs(value ?? 0)));
  if (most === 0 || bars.every(({ value }) => value === null)) return <Nothing text={empty} />;
  const every = Math.ceil(bars.length / MOST_LABELS);
  return (
    <ol className={`months ${every > 1 ? "dense" : ""}`}>
      {bars.map(({ name, value }, index) => {
        const words = `${month(name, "numeric")}: ${value === null ? "none" : show(value)}`;
        return (
          <li key={name} title={words}>
            <span className="unseen">{words}</span>
            <span className="shaft" aria-hidden>
              <span style={{ height: share(value ?? 0, most) }}>
                {value !== null && (value !== 0 || top) && <b>{brief(value)}</b>}
              </span>
            </span>
            <span className="tick" aria-hidden>
              {index % every === 0 && month(name)}
              {index % every === 0 && (index === 0 || Number(name.slice(5)) <= every) && (
                <small>{name.slice(0, 4)}</small>
              )}
            </span>
          </li>
        );
      })}
    </ol>
  );
}
