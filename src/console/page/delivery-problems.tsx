// Shown above every page while messages cannot be sent to a chat platform.
import type { ReactElement } from "react";
import type { Overview } from "../overview.js";
import { instant } from "./words.js";

export function DeliveryProblems({ problems }: { problems: Overview["delivery"] }): ReactElement {
  return (
    <>
      {problems.map(({ found, fix, since }) => (
        <p key={found} className="notice bad" role="alert">
          <strong>{found}</strong> The oldest has waited since {instant(since)}. {fix}
        </p>
      ))}
    </>
  );
}
