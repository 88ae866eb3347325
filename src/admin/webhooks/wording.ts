// Why the receiver did not take an event, and what an admin can do about it.

export type Reason = { why: string; fix: string };

const ASK = "Ask whoever runs the receiving system to look into it.";
const CHECK_ADDRESS = "Check the address in WAYLEAVE_WEBHOOK_URL";

const WITH_NO_STATUS: Record<string, Reason> = {
  timeout: { why: "The receiver took too long to answer.", fix: ASK },
  refused: {
    why: "Nothing is listening at the receiver's address.",
    fix: `${CHECK_ADDRESS}, and that the receiver is running.`,
  },
  unknown_host: { why: "The receiver's address could not be found.", fix: `${CHECK_ADDRESS}.` },
  tls: {
    why: "No secure connection could be made to the receiver.",
    fix: "Check that it serves https, with a valid certificate that this server trusts.",
  },
  no_answer: {
    why: "The connection to the receiver failed.",
    fix: `${CHECK_ADDRESS}, and that this server may connect to it.`,
  },
  unreadable: {
    why: "Wayleave could not read this event.",
    fix: "The server's log has the cause, under the event's id.",
  },
};

export function reasonFor(code: string): Reason {
  const known = WITH_NO_STATUS[code];
  if (known) return known;
  const answered = (what: string, fix: string): Reason => ({
    why: `The receiver ${what} (HTTP ${code}).`,
    fix,
  });
  if (code.startsWith("3"))
    return answered("points to another address", "Put that address in WAYLEAVE_WEBHOOK_URL.");
  if (code === "404" || code === "405")
    return answered("takes no events at this address", `${CHECK_ADDRESS}.`);
  if (code === "410")
    return answered("asked for no more events", "If it should have them after all, resend them.");
  if (code === "429") return answered("asked Wayleave to slow down", "Wayleave does so by itself.");
  if (code.startsWith("5")) return answered("had a fault of its own", ASK);
  return answered(
    "refused the event",
    "Check that it has the same secret as WAYLEAVE_WEBHOOK_SECRET, and that its clock is right.",
  );
}
