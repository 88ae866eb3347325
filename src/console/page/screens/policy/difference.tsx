import type { ReactElement } from "react";
import type { Difference } from "../../../../policy/form/difference.js";

const MARKS: Record<string, string> = { "+": "added", "-": "removed" };

export function Changes({
  difference: { alterations, lines },
}: {
  difference: Difference;
}): ReactElement {
  return (
    <div className="stack changes">
      {alterations.length === 0 && (
        <p className="soft">
          {lines.length > 0
            ? "Only the lines can show this difference."
            : "There is no difference."}
        </p>
      )}
      {alterations.map(({ title, before, after }, index) => (
        <div key={index}>
          <strong>
            <bdi>{title}</bdi>
          </strong>
          {before && (
            <p className="removed">
              {after ? "Was" : "Removed"}: {before}
            </p>
          )}
          {after && (
            <p className="added">
              {before ? "Now" : "Added"}: {after}
            </p>
          )}
        </div>
      ))}
      {lines.length > 0 && (
        <details open={alterations.length === 0 || undefined}>
          <summary>Line by line</summary>
          {lines.map((run) => (
            <pre key={run.from} className="excerpt">
              <small>From line {run.from}</small>
              {run.lines.map((line, index) => (
                <span key={index} className={MARKS[line.charAt(0)]}>
                  {line}
                </span>
              ))}
            </pre>
          ))}
        </details>
      )}
    </div>
  );
}
