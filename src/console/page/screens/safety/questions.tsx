import type { ReactElement } from "react";
import { Link } from "wouter";
import type { Question, Questions, Standing } from "../../../../admin/whereabouts/safety.js";
import { useData, withQuery } from "../../api.js";
import {
  Badge,
  Empty,
  Loaded,
  Page,
  Pager,
  Pair,
  Table,
  useFrame,
  type Column,
} from "../../parts.js";
import { days, instant, minutesBetween, type Tone } from "../../words.js";

const RECENT_MINUTES = 7 * 24 * 60;
const MOST_RECENT = 3;

/** In the order in which they need an admin. */
export const STANDINGS: { standing: Standing; words: string; tone: Tone }[] = [
  { standing: "help", words: "Needs help", tone: "bad" },
  { standing: "unclear", words: "May need help", tone: "warn" },
  { standing: "unreachable", words: "Could not be reached", tone: "warn" },
  { standing: "silent", words: "No answer", tone: "plain" },
  { standing: "safe", words: "Safe", tone: "good" },
];

export function subjectOf({ places, fromDay, toDay }: Question): string {
  return [...places, days(fromDay, toDay)].join(" · ");
}

const COLUMNS: Column<Question>[] = [
  {
    head: "Asked",
    cell: ({ id, askedAt, askedBy }) => (
      <Pair main={<Link to={`/whereabouts?question=${id}`}>{instant(askedAt)}</Link>}>
        by {askedBy}
      </Pair>
    ),
  },
  { head: "About", cell: (row) => <Pair main={subjectOf(row)}>{row.note}</Pair> },
  {
    head: "Answers",
    cell: ({ counts }) => (
      <span className="row tight">
        {STANDINGS.filter(({ standing }) => counts[standing] > 0).map(
          ({ standing, words, tone }) => (
            <Badge key={standing} tone={tone}>
              {words}: {counts[standing]}
            </Badge>
          ),
        )}
      </span>
    ),
  },
];

/** Those of the last week that still need an admin, so that a second admin does not ask afresh. */
export function OpenQuestions(): ReactElement | null {
  const { now } = useFrame();
  const open = useData<Questions>("/safety").data?.questions.filter(
    ({ askedAt, counts: { help, unclear, unreachable, silent } }) =>
      minutesBetween(askedAt, now) < RECENT_MINUTES && help + unclear + unreachable + silent > 0,
  );
  if (!open?.length) return null;
  const shown = open.filter(
    ({ counts }, at) => at < MOST_RECENT || counts.help + counts.unclear > 0,
  );
  return <Table label="Questions that await answers" columns={COLUMNS} rows={shown} />;
}

export function QuestionsPage({ skip }: { skip: string }): ReactElement {
  const found = useData<Questions>(withQuery("/safety", { skip }));
  return (
    <Page
      title="Past questions"
      intro="Each time that travellers were asked “Are you safe?”."
      aside={<Link to="/whereabouts">Who is where</Link>}
    >
      <Loaded from={found}>
        {({ questions, next }) =>
          questions.length === 0 ? (
            <Empty title="Nobody has been asked">
              Search for a place in Who is where. An admin can then ask everyone who is listed.
            </Empty>
          ) : (
            <>
              <Table label="Past questions" columns={COLUMNS} rows={questions} />
              <Pager
                next={next !== null && { label: "Older", to: `/whereabouts?questions=${next}` }}
              />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
