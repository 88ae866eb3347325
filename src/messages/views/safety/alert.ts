// Tells an admin that somebody needs help, may do, or no longer does. It is dated, and never edited.
import type { SafetyNews } from "../../../people/safety.js";
import { cityName, countryName, placeByCode } from "../../../travel/places/places.js";
import type { Formatter } from "../../formatter.js";
import type { Block, View } from "../../view.js";
import { safetyWords } from "../../wording/safety.js";
import { foot, present, text } from "../blocks.js";

type SafetyAlert = {
  name: string;
  email: string;
  answer: SafetyNews;
  atMs: number;
  place: string | null;
  tripId: string | null;
  said: string[];
};

export function safetyAlertView(alert: SafetyAlert, format: Formatter): View {
  const { language } = format;
  const words = safetyWords[language].alert;
  const summary = words[alert.answer](alert.name);
  const place = placeByCode(alert.place ?? "");
  const where =
    place && `${cityName(place.code, language)}, ${countryName(place.country, language)}`;
  const facts = present(
    { label: words.when, value: format.moment(alert.atMs) },
    { label: words.email, value: alert.email },
    where && { label: words.place, value: where },
    alert.tripId && { label: words.trip, value: alert.tripId },
  );
  return {
    summary,
    blocks: [
      { kind: "heading", text: summary },
      { kind: "facts", facts },
      ...alert.said.map((line): Block => ({ kind: "quote", text: line })),
      text(
        present(
          alert.answer === "help" && words.contact,
          alert.answer === "unclear" && words.unsure,
          words.tally,
        ).join(" "),
      ),
      foot(format),
    ],
  };
}
