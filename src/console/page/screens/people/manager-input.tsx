// A manager is chosen by typing. A browser's own list would hide "José" from someone who types "jose".
import { useRef, useState, type ComponentProps, type ReactElement } from "react";
import type { Directory } from "../../../people/directory.js";
import { useData, useDebounced, withQuery } from "../../api.js";

const MOST_OFFERED = 5;

/** The address in "Ada Sample <ada@example.com>". Any other text is for the server to make out. */
export function managerIn(text: string): string {
  return /<([^<>]+)>\s*$/.exec(text)?.[1] ?? text;
}

type Props = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  value: string;
  onChange(value: string): void;
  /** Whose manager it is. */
  personId?: string;
};

export function ManagerInput({ value, onChange, personId, ...rest }: Props): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <>
      <input
        {...rest}
        ref={input}
        autoComplete="off"
        maxLength={600}
        placeholder="Type a name or an email"
        value={value}
        onChange={({ target }) => {
          setTyped(target.value);
          onChange(target.value);
        }}
      />
      {typed === value && value.trim() !== "" && (
        <Matches
          text={managerIn(value).slice(0, 200)}
          personId={personId}
          choose={(chosen) => {
            setTyped(null);
            onChange(chosen);
            input.current?.focus();
          }}
        />
      )}
    </>
  );
}

function Matches(props: {
  text: string;
  personId: string | undefined;
  choose(manager: string): void;
}): ReactElement {
  const { data } = useData<Directory>(withQuery("/people", { q: useDebounced(props.text, 150) }));
  const found = data?.people.filter(({ id }) => id !== props.personId);
  return (
    <div className="matches" role="group" aria-label="People who match">
      {found?.slice(0, MOST_OFFERED).map(({ id, name, email, department }) => (
        <button key={id} type="button" onClick={() => props.choose(`${name} <${email}>`)}>
          <bdi>{name}</bdi>
          <small>{[email, department].filter(Boolean).join(" · ")}</small>
        </button>
      ))}
      <small aria-live="polite">
        {found?.length === 0 && "Nobody in the directory matches."}
        {found && found.length > MOST_OFFERED && "More match. Keep typing."}
      </small>
    </div>
  );
}
