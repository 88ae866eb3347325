import type { ReactElement } from "react";

type Recipient = { name: string; city?: string; hasLeft: boolean };

export function Recipients({ people }: { people: Recipient[] }): ReactElement {
  return (
    <ul className="recipients" aria-label="Who will be asked" tabIndex={0}>
      {people.map(({ name, city, hasLeft }, index) => (
        <li key={index}>
          <bdi>{name}</bdi> <span className="soft">{city}</span>
          {hasLeft && <small>Has left, so Wayleave cannot message them.</small>}
        </li>
      ))}
    </ul>
  );
}
