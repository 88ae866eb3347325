import type { ReactElement } from "react";
import type { Case } from "../../attention.js";
import type { TripList } from "../../trips.js";
import { call, useData } from "../api.js";
import { WaitingRequests } from "./approvals.js";
import { OpenCaseCard } from "./cases.js";
import { FirstRunChecklist } from "./first-run.js";
import { DialogButton, Empty, Loaded, Page, Table, useFrame } from "../parts.js";
import { StuckTripCard } from "./stuck-trip.js";
import { TRIP_COLUMNS } from "./trips.js";
import { counted } from "../words.js";

const SOONEST_REQUESTS = 5;

export function AttentionPage(): ReactElement {
  const cases = useData<Case[]>("/attention");
  const { data: disrupted } = useData<TripList>("/disrupted");
  const { attention, approvals, mayAct } = useFrame();
  return (
    <Page
      title="Needs attention"
      intro="Trips and orders that Wayleave cannot settle safely by itself."
      aside={mayAct && <BuyingSwitch />}
    >
      <FirstRunChecklist />
      <Loaded from={cases}>
        {(list) => (
          <>
            {list.length === 0 && (
              <Empty title="Nothing needs attention">
                A trip appears here when a supplier's answer is unknown, an undo fails, a room stays
                missing or its traveller leaves. So does an order that no trip accounts for.
              </Empty>
            )}
            {list.map((one) =>
              "trip" in one ? (
                <OpenCaseCard key={`case ${one.id}`} one={one} />
              ) : (
                <StuckTripCard key={one.id} one={one} />
              ),
            )}
            {list.length > 0 && attention > list.length && (
              <p className="soft">These are the oldest. More appear as you settle them.</p>
            )}
          </>
        )}
      </Loaded>
      {disrupted && disrupted.trips.length > 0 && (
        <>
          <h2 className="section">Cancelled or moved by a supplier</h2>
          <Table label="Disrupted trips" columns={TRIP_COLUMNS} rows={disrupted.trips} />
          {disrupted.more && (
            <p className="soft">These are the soonest. Who is where lists more.</p>
          )}
        </>
      )}
      {approvals > 0 && (
        <>
          <h2 className="section">{counted(approvals, "request")} waiting for approval</h2>
          <WaitingRequests most={SOONEST_REQUESTS} />
        </>
      )}
    </Page>
  );
}

function BuyingSwitch(): ReactElement {
  const { buying, done } = useFrame();
  const words = buying.paused ? "Resume buying" : "Pause buying";
  const submit = async (): Promise<void> => {
    await call("POST", "/buying", { paused: !buying.paused });
    done(buying.paused ? "Buying is on again." : "Buying is paused.");
  };
  return (
    <DialogButton label={words} title={`${words}?`} confirm={words} submit={submit}>
      <p>
        {buying.paused
          ? "Travellers can book again at once."
          : "Every new purchase is refused, for everyone, until an admin resumes buying."}
      </p>
    </DialogButton>
  );
}
