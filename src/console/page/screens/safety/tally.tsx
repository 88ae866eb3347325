import { useEffect, type ReactElement } from "react";
import { Link } from "wouter";
import type { Answer, Tally } from "../../../../admin/whereabouts/safety.js";
import type { Asking } from "../../../whereabouts/safety.js";
import { call, useData, usePolling, withQuery } from "../../api.js";
import {
  Badge,
  DialogButton,
  Loaded,
  Page,
  Pair,
  Table,
  useFrame,
  type Column,
} from "../../parts.js";
import { counted, instant } from "../../words.js";
import { STANDINGS, subjectOf } from "./questions.js";
import { Recipients } from "./recipients.js";

const REFRESH_SECONDS = 5;

function progressOf({ standing, at, isWaiting, isUntold, hasLeft }: Answer): string {
  if (standing === "unreachable")
    return `${hasLeft ? "Has left the company" : "No chat or email took the message"}. Contact them another way.`;
  if (standing === "unclear") return `Wrote on ${instant(at)}, with no clear answer.`;
  if (isWaiting) return "The question has not gone out yet. Wayleave keeps trying.";
  if (standing === "silent") return `Asked on ${instant(at)}`;
  return instant(at) + (isUntold ? ". No admin could be messaged." : "");
}

const COLUMNS: Column<Answer>[] = [
  { head: "Who", cell: ({ name, email }) => <Pair main={name}>{email}</Pair> },
  {
    head: "Answer",
    cell: (answer) => {
      const { words, tone } = STANDINGS.find(({ standing }) => standing === answer.standing) ?? {};
      return (
        <>
          <Pair main={<Badge tone={tone}>{words}</Badge>}>{progressOf(answer)}</Pair>
          {answer.said.map((line, index) => (
            <p key={index}>
              “<bdi>{line}</bdi>”
            </p>
          ))}
        </>
      );
    },
  },
  {
    head: "Listed in",
    cell: ({ place, tripId }) => (
      <Pair main={place ?? "–"}>{tripId && <Link to={`/trips/${tripId}`}>{tripId}</Link>}</Pair>
    ),
  },
];

function AskAgain({ tally: { id, round, answers } }: { tally: Tally }): ReactElement | null {
  const { done } = useFrame();
  const silent = answers.filter(({ standing }) => standing !== "safe" && standing !== "help");
  if (silent.length === 0) return null;
  return (
    <DialogButton
      label={`Ask again (${silent.length} with no answer)`}
      title="Ask again?"
      confirm="Send again"
      submit={async () => {
        const { asked } = await call<Asking>("POST", "/safety/again", { id, round });
        done(
          asked > 0
            ? `Asking ${counted(asked, "person", "people")} again.`
            : "Nothing was sent: they have just answered, or just been asked again.",
        );
      }}
    >
      <p>The same question goes to these people, and to nobody who has answered.</p>
      <Recipients people={silent} />
    </DialogButton>
  );
}

export function TallyPage({ id }: { id: string }): ReactElement {
  const { mayAct } = useFrame();
  const found = useData<Tally>(withQuery("/safety/answers", { id }));
  usePolling(found, REFRESH_SECONDS * 1000);
  useEffect(() => {
    scrollTo(0, 0);
  }, []);
  return (
    <Page
      title="Are you safe?"
      intro={`The answers are brought up to date every ${REFRESH_SECONDS} seconds.`}
      aside={<Link to="/whereabouts?questions=0">Past questions</Link>}
    >
      <Loaded from={found}>
        {(tally) => (
          <>
            <div>
              <p>
                <bdi>{tally.askedBy}</bdi> asked {counted(tally.answers.length, "person", "people")}{" "}
                on {instant(tally.askedAt)}.
              </p>
              <p className="soft">{subjectOf(tally)}</p>
              {tally.note && (
                <p>
                  “<bdi>{tally.note}</bdi>”
                </p>
              )}
            </div>
            <div role="status">
              <ul className="tally">
                {STANDINGS.map(({ standing, words, tone }) => (
                  <li key={standing} className={`notice ${tally.counts[standing] > 0 ? tone : ""}`}>
                    <strong>{tally.counts[standing].toLocaleString("en")}</strong> {words}
                  </li>
                ))}
              </ul>
            </div>
            {mayAct && (
              <div className="row">
                <AskAgain tally={tally} />
              </div>
            )}
            <Table label="Answers" columns={COLUMNS} rows={tally.answers} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
