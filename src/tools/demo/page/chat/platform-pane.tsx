import { Fragment, useState, type ReactNode } from "react";
import type { Persona } from "../../protocol.js";

type UserView = Persona & { messages: unknown[] };

type Props<User> = {
  platform: "Slack" | "Teams";
  users: User[];
  children: (user: User, isFirst: boolean) => ReactNode;
};

/** A platform's pane, used as one of its people at a time. */
export function PlatformPane<User extends UserView>(props: Props<User>): ReactNode {
  const { platform, users, children } = props;
  const [chosen, setChosen] = useState(0);
  const [readCounts, setReadCounts] = useState<Record<number, number>>({});
  const user = users[chosen];
  if (!user) return null;
  const choose = (at: number): void => {
    setReadCounts({ ...readCounts, [chosen]: user.messages.length });
    setChosen(at);
  };
  return (
    <section className={`panel pane ${platform.toLowerCase()}`} aria-label={platform}>
      <header>
        <h2>{platform}</h2>
        <p>
          <strong>{user.name}</strong> {user.role}
        </p>
        <div className="seats" role="group" aria-label={`Use ${platform} as`}>
          {users.map(({ email, name, messages }, at) => (
            <button
              key={email}
              type="button"
              aria-pressed={at === chosen}
              onClick={() => choose(at)}
            >
              {name.split(" ")[0]}
              {at !== chosen && messages.length > (readCounts[at] ?? 0) && (
                <span className="unread" role="img" aria-label="has new messages" />
              )}
            </button>
          ))}
        </div>
      </header>
      <Fragment key={user.email}>{children(user, chosen === 0)}</Fragment>
    </section>
  );
}
