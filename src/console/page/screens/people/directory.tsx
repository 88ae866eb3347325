import type { ReactElement } from "react";
import { Link } from "wouter";
import type { LookedUp } from "../../../../admin/directory/look-up.js";
import type { PeopleView } from "../../../../store/reports/people.js";
import type { Directory, Listed } from "../../../people/directory.js";
import { call, useAction, useData, useDebounced, withQuery } from "../../api.js";
import { useQuery } from "../../navigation.js";
import {
  Badge,
  Button,
  DownloadButton,
  Empty,
  Loaded,
  Page,
  Pager,
  Pair,
  Problem,
  Search,
  Table,
  Tabs,
  useFrame,
  type Column,
} from "../../parts.js";
import { counted, instant } from "../../words.js";
import { AddPerson } from "./add.js";
import { PeopleImport } from "./import.js";

const VIEWS: Record<PeopleView, { name: string; about: string; empty: [string, string] }> = {
  all: {
    name: "Everyone",
    about: "",
    empty: [
      "The directory is empty",
      "It comes from your HR system's export. An email, a name and a manager are enough.",
    ],
  },
  no_manager: {
    name: "No manager",
    about:
      "Their requests go to whoever is above a manager who has left, or else to a fallback approver if the policy names one. Open a name to choose a manager. The head of the company needs none.",
    empty: ["Everyone has a manager", "Someone appears here if they have none, or theirs leaves."],
  },
  unreachable: {
    name: "Cannot be reached",
    about: "Chat has said that it cannot get a message to these people.",
    empty: [
      "Nobody is known to be out of reach",
      "Someone appears here once a look-up finds that.",
    ],
  },
  edited: {
    name: "Edited by hand",
    about: "Open a name to see what the next import will keep.",
    empty: ["No edit by hand is standing", "To correct someone, open their name under Everyone."],
  },
  left: {
    name: "Left",
    about: "They cannot book or approve. Open a name to reactivate them.",
    empty: ["Nobody has left", "Someone appears here once they are deactivated."],
  },
};

const NAME: Column<Listed> = {
  head: "Name",
  cell: ({ id, name, email }) => (
    <Pair main={<Link to={`/people/${id}`}>{name}</Link>}>{email}</Pair>
  ),
};

const COLUMNS: Column<Listed>[] = [
  NAME,
  {
    head: "Manager",
    cell: ({ manager, managerHasLeft }) => (
      <>
        <bdi>{manager ?? "–"}</bdi> {managerHasLeft && <Badge tone="warn">Has left</Badge>}
      </>
    ),
  },
  { head: "Department", cell: ({ department }) => department ?? "–" },
  { head: "Cost centre", cell: ({ costCentre }) => costCentre ?? "–" },
  { head: "Legal entity", cell: ({ legalEntity }) => legalEntity ?? "–" },
];

const REACH_COLUMNS: Column<Listed>[] = [
  NAME,
  { head: "What to do", cell: ({ unreachable }) => unreachable?.fixes.join(" Or: ") },
  { head: "Looked up", cell: ({ unreachable }) => unreachable && instant(unreachable.at) },
];

export function PeoplePage(): ReactElement {
  const { mayAct } = useFrame();
  const [{ q, only, after }, setQuery] = useQuery();
  const view = only !== undefined && Object.hasOwn(VIEWS, only) ? (only as PeopleView) : "all";
  const path = withQuery("/people", { q: useDebounced(q, 150), only: view, after });
  const directory = useData<Directory>(path);
  const total = directory.data?.counts.all;
  return (
    <Page
      title="People"
      intro={!!total && `${counted(total, "person", "people")} in the directory.`}
      aside={
        <div className="row">
          {!!total && <DownloadButton path="/people/export.csv">Download CSV</DownloadButton>}
          {mayAct && directory.data && <AddPerson hasImported={directory.data.hasImported} />}
        </div>
      }
    >
      {mayAct && <PeopleImport />}
      <Loaded from={directory}>
        {(data) =>
          data.counts.all + data.counts.left === 0 ? (
            <Empty title={VIEWS.all.empty[0]}>{VIEWS.all.empty[1]}</Empty>
          ) : (
            <>
              <Views view={view} counts={data.counts} />
              {view === "unreachable" ? (
                <LookUp directory={data} />
              ) : (
                VIEWS[view].about && <p className="soft">{VIEWS[view].about}</p>
              )}
              <div className="filters" role="search">
                <Search
                  label="Search"
                  hint="Name, email or department"
                  value={q}
                  onChange={(value) => setQuery({ q: value, after: undefined })}
                />
              </div>
              {data.people.length > 0 ? (
                <Table
                  label="Directory"
                  columns={view === "unreachable" ? REACH_COLUMNS : COLUMNS}
                  rows={data.people}
                />
              ) : data.counts[view] > 0 ? (
                <Empty title="Nobody matches">Try part of a name.</Empty>
              ) : (
                <Empty title={VIEWS[view].empty[0]}>{VIEWS[view].empty[1]}</Empty>
              )}
              <Pager
                first={!!after && { label: "First page", to: withQuery("/people", { q, only }) }}
                next={
                  data.more && {
                    label: "Next page",
                    to: withQuery("/people", { q, only, after: data.people.at(-1)?.id }),
                  }
                }
              />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

function Views({ view, counts }: { view: PeopleView } & Pick<Directory, "counts">): ReactElement {
  // Zero would say that everyone can be reached.
  const isUnknown = counts.unreachable === 0 && counts.not_looked_up > 0;
  const tabs = (Object.keys(VIEWS) as PeopleView[]).map((key) => ({
    key,
    to: withQuery("/people", { only: key === "all" ? undefined : key }),
    label: (
      <>
        {VIEWS[key].name}{" "}
        <Badge>
          {key === "unreachable" && isUnknown ? "not known" : counts[key].toLocaleString("en")}
        </Badge>
      </>
    ),
  }));
  return <Tabs current={view} tabs={tabs} />;
}

function LookUp({ directory: { counts, hasEmail } }: { directory: Directory }): ReactElement {
  const { mayAct, done } = useFrame();
  const { run, busy, problem } = useAction();
  const lookUp = async (): Promise<void> => {
    const { answered, unanswered } = await call<LookedUp>("POST", "/people/look-up", { run: true });
    const rest = ` Chat gave no answer about ${unanswered.toLocaleString("en")} more: it takes only so many questions at once, so try again in a minute.`;
    done(`Looked up ${counted(answered, "person", "people")}.${unanswered > 0 ? rest : ""}`);
  };
  return (
    <div className="row between">
      <p className="soft">
        {counts.unreachable > 0 && `${VIEWS.unreachable.about} `}
        {counts.unreachable > 0 && hasEmail && "A request for their approval goes by email. "}
        {counts.not_looked_up > 0 &&
          `Not looked up yet: ${counted(counts.not_looked_up, "person", "people")}. `}
        A look-up sends nobody anything.
      </p>
      {mayAct && (
        <Button aria-busy={busy} onClick={() => run(lookUp)}>
          Look everyone up
        </Button>
      )}
      <Problem text={problem} />
    </div>
  );
}
