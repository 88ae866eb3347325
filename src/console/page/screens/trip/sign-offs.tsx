import type { ReactElement } from "react";
import { Link } from "wouter";
import type { SignOff } from "../../../../admin/reports/sign-offs.js";
import type { TripPage } from "../../../trips.js";
import { Card } from "../../parts.js";
import { amounts, instant } from "../../words.js";

const SUBJECTS: Record<SignOff["subject"], string> = {
  trip: "the trip",
  change: "a change",
  before_shopping: "the trip before anything was chosen",
  after_the_fact: "the trip after it was booked elsewhere",
};

function headlineOf({ outcome, subject, names, onBehalfOf }: SignOff): string {
  const who = new Intl.ListFormat("en").format(names);
  const what = SUBJECTS[subject] + (onBehalfOf ? `, on behalf of ${onBehalfOf}` : "");
  const request = subject === "change" ? "the change" : "the request";
  return {
    approved: `${who} approved ${what}`,
    declined: `${who} declined ${what}`,
    accepted_by_silence: `${who} did not answer in time, which the policy takes as a yes to ${request}`,
    expired: `${who} did not answer in time, so ${request} expired`,
    taken_back: `${who} took back the approval`,
    emergency: "Nobody was asked: the replacement was within the policy's emergency limit",
    waiting: `Waiting for ${who} to decide on ${request}`,
  }[outcome];
}

function whyNobody({ inPolicy, status }: TripPage): string {
  if (inPolicy === true) return "Nobody had to approve it: what was bought is within the policy.";
  const isOpen = status === "drafting" || status === "choosing";
  return isOpen ? "Nobody has been asked to approve it yet." : "Nobody has approved it.";
}

export function SignOffs({ trip }: { trip: TripPage }): ReactElement {
  return (
    <Card title="Approval">
      {trip.signOffs.length === 0 && <p>{whyNobody(trip)}</p>}
      {trip.signOffs.map((one, index) => (
        <div key={index} className="sign-off">
          <h3>{headlineOf(one)}</h3>
          <dl className="facts across">
            <Fact label={one.outcome === "waiting" ? "Due by" : "When"} lines={[instant(one.at)]} />
            <Fact
              label={one.subject === "change" ? "Whole price of what is new" : "Asked for"}
              lines={[amounts(...one.price)]}
            />
            <Fact label="Allowed up to" lines={[amounts(...one.upTo)]} />
            <Fact label="Why it needed approval" lines={one.rules} />
          </dl>
          {one.tripId && (
            <p className="soft">
              That was on trip <Link to={`/trips/${one.tripId}`}>{one.tripId}</Link>, and covers
              this one too.
            </p>
          )}
        </div>
      ))}
    </Card>
  );
}

function Fact({ label, lines }: { label: string; lines: string[] }): ReactElement | null {
  if (!lines.some(Boolean)) return null;
  return (
    <div>
      <dt>{label}</dt>
      {lines.map((line) => (
        <dd key={line}>{line}</dd>
      ))}
    </div>
  );
}
