// What the check found in the draft: mistakes, examples that it changes, and warnings.
import type { ReactElement } from "react";
import type { Fix } from "../../../../policy/editing/plain.js";
import { titleOf } from "../../../../policy/form/sentences.js";
import type { Path } from "../../../../policy/schema/mistakes.js";
import { Button, Card } from "../../parts.js";
import { counted } from "../../words.js";
import { Changes } from "./difference.js";
import type { Reviewing } from "./draft.js";

/** The rule, group or role that a mistake is in. */
function ownerOf([section, name, inner, rule]: Path): string {
  const owner =
    section === "groups" && inner === "rules"
      ? rule
      : ["rules", "groups", "roles", "places"].includes(String(section)) && name;
  return owner ? `“${titleOf(String(owner))}”` : "";
}

/** False if the form does not show the mistake. */
function showInForm(line: number): boolean {
  const notice = document.querySelector(`[data-line="${line}"]`);
  notice?.parentElement?.querySelector<HTMLElement>("[aria-invalid]")?.focus();
  notice?.scrollIntoView({ block: "center" });
  return notice !== null;
}

export function Findings(props: {
  reviewing: Reviewing;
  isInForm: boolean;
  onFix(fix: Fix): void;
  showLine(line: number): void;
}): ReactElement {
  const { review, isFresh, failure, retry } = props.reviewing;
  const {
    problems = [],
    updates = [],
    titles = [],
    advice = [],
    examplesPassed = 0,
  } = review ?? {};
  // A fix is worked out for one text, so it waits for the check of the latest.
  const fixing = (fix: Fix, label: string): ReactElement => (
    <Button key={label} disabled={!isFresh} onClick={() => props.onFix(fix)}>
      {label}
    </Button>
  );
  return (
    <aside id="check" className="stack findings" aria-label="Check and changes" tabIndex={0}>
      <Card title="Check">
        <div aria-live="polite" className="stack">
          {failure && (
            <div className="notice bad">
              <p>Your draft is kept, but it could not be checked. {failure}</p>
              <Button onClick={retry}>Check again</Button>
            </div>
          )}
          {!failure && problems.length + updates.length === 0 && (
            <p className={isFresh ? "notice good" : "notice"}>
              {isFresh
                ? `Valid${examplesPassed > 0 ? `, and ${counted(examplesPassed, "example")} passed` : ""}.`
                : "Checking…"}
            </p>
          )}
          {problems.map(({ line, message, path = [] }, index) => {
            const owner = ownerOf(path);
            return (
              <p key={index} className="notice bad">
                <button
                  type="button"
                  className="link"
                  onClick={() => showInForm(line) || props.showLine(line)}
                >
                  {props.isInForm && owner ? `In ${owner}` : `Line ${line}`}
                </button>
                {!props.isInForm && owner && `, in ${owner}`}: {message}
              </p>
            );
          })}
          {updates.map(({ index, message, fix }) => (
            <div key={index} className="notice warn">
              <p>{message}</p>
              <p>If you meant that, update it. {fix.label}</p>
              {fixing(fix, "Update the example")}
            </div>
          ))}
          {titles.map(({ message }) => (
            <p key={message} className="notice warn">
              {message}
            </p>
          ))}
          {advice.map(({ message, fixes }) => (
            <div key={message} className="notice warn">
              <p>{message}</p>
              {fixes.map((fix) => fixing(fix, fix.label))}
            </div>
          ))}
        </div>
      </Card>
      {review && review.difference.lines.length > 0 && (
        <Card title="Your changes">
          <Changes difference={review.difference} />
        </Card>
      )}
    </aside>
  );
}
