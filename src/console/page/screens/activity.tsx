import type { ReactElement } from "react";
import { Link } from "wouter";
import type { LoggedAction } from "../../../store/access/admin-actions.js";
import type { Activity, ActivityRow } from "../../overview.js";
import { useData, withQuery } from "../api.js";
import { useQuery } from "../navigation.js";
import { Loaded, Page, Pager, Table, type Column } from "../parts.js";
import { instant, label } from "../words.js";

const SETTLEMENTS: Record<string, string> = {
  check: "Checked again",
  attach: "Attached an order",
  none: "Said that it did not happen",
  refund: "Recorded a refund",
  release: "Released a restored trip",
  keep: "Kept it",
};

/** A settlement's detail starts with how it was done, which says more than "settled" does. */
function wordsFor({ action, detail }: LoggedAction): { what: string; detail: string } {
  const [how = "", ...rest] = action === "checked" ? ["check"] : detail.split(" ");
  const what = (action === "settled" || action === "checked") && SETTLEMENTS[how];
  return what ? { what, detail: rest.join(" ") } : { what: label(action), detail };
}

const COLUMNS: Column<ActivityRow>[] = [
  { head: "When", cell: ({ at }) => instant(at) },
  { head: "Who", cell: ({ name }) => name },
  { head: "What", cell: (row) => wordsFor(row).what },
  {
    head: "Details",
    cell: (row) => (
      <>
        {row.tripId && <Link to={`/trips/${row.tripId}`}>{row.tripId}</Link>}{" "}
        {row.about && <Link to={`/people/${row.about.id}`}>{row.about.name}</Link>}{" "}
        {wordsFor(row).detail || (!row.tripId && !row.about && "–")}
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
      intro="What people did in the console, and other systems through the API. Entries are only ever added."
    >
      <Loaded from={activity}>
        {({ actions, more }) => (
          <>
            <Table label="Activity" columns={COLUMNS} rows={actions} />
            <Pager
              first={!!before && { label: "Newest", to: "/activity" }}
              next={more && { label: "Older", to: `/activity?before=${actions.at(-1)?.seq}` }}
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}
