import type { ReactElement } from "react";
import { Link } from "wouter";
import type { PersonRow } from "../../../store/reports/lists.js";
import type { Directory } from "../../people.js";
import { useData, useDebounced, withQuery } from "../api.js";
import { useQuery } from "../navigation.js";
import { Empty, Loaded, Page, Pair, Search, Table, useFrame, type Column } from "../parts.js";
import { PeopleImport } from "./people-import.js";
import { counted } from "../words.js";

const COLUMNS: Column<PersonRow>[] = [
  {
    head: "Name",
    cell: ({ name, email }) => (
      <Pair main={<Link to={withQuery("/trips", { q: email })}>{name}</Link>}>{email}</Pair>
    ),
  },
  { head: "Manager", cell: ({ manager }) => manager ?? "–" },
  { head: "Department", cell: ({ department }) => department ?? "–" },
  { head: "Cost centre", cell: ({ costCentre }) => costCentre ?? "–" },
  { head: "Legal entity", cell: ({ legalEntity }) => legalEntity ?? "–" },
];

export function PeoplePage(): ReactElement {
  const [{ q }, setQuery] = useQuery();
  const directory = useData<Directory>(useDebounced(withQuery("/people", { q }), 150));
  const total = directory.data?.total;
  return (
    <Page
      title="People"
      intro={!!total && `${counted(total, "person", "people")} in the directory.`}
    >
      {useFrame().mayAct && <PeopleImport />}
      <Loaded from={directory}>
        {({ people }) =>
          total === 0 ? (
            <Empty title="The directory is empty">
              It comes from your HR system's export. An email, a name and a manager are enough.
            </Empty>
          ) : (
            <>
              <div className="filters" role="search">
                <Search
                  label="Search"
                  hint="Name, email or department"
                  value={q}
                  onChange={(value) => setQuery({ q: value })}
                />
              </div>
              {people.length > 0 ? (
                <Table label="Directory" columns={COLUMNS} rows={people} />
              ) : (
                <Empty title="Nobody matches">Try part of a name.</Empty>
              )}
              {!q && people.length !== total && (
                <p className="soft">The first {people.length}. Search to see the rest.</p>
              )}
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
