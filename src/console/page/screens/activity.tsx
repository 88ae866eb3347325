import type { ReactElement } from "react";
import { Link } from "wouter";
import type { LoggedAction } from "../../../store/people/console-access.js";
import type { Activity } from "../../overview.js";
import { useData, withQuery } from "../api.js";
import { useQuery } from "../navigation.js";
import { Loaded, Page, Table, type Column } from "../parts.js";
import { instant, label } from "../words.js";

const COLUMNS: Column<LoggedAction>[] = [
  { head: "When", cell: ({ at }) => instant(at) },
  { head: "Who", cell: ({ name }) => name },
  { head: "What", cell: ({ action }) => label(action) },
  {
    head: "Details",
    cell: ({ tripId, detail }) => (
      <>
        {tripId && <Link to={`/trips/${tripId}`}>{tripId}</Link>} {detail || (!tripId && "–")}
      </>
    ),
  },
];

export function ActivityPage(): ReactElement {
  const [{ before }] = useQuery();
  const activity = useData<Activity>(withQuery("/activity", { before }));
  return (
    <Page
      title="Activity"
      intro="What admins and auditors did in the console. Entries are only ever added."
    >
      <Loaded from={activity}>
        {({ actions, more }) => (
          <>
            <Table label="Activity" columns={COLUMNS} rows={actions} />
            <div className="row between">
              {before && <Link to="/activity">Newest</Link>}
              {more && <Link to={`/activity?before=${actions.at(-1)?.seq}`}>Older</Link>}
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}
