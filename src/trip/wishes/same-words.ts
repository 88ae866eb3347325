// The same words are sealed under another digest each time, so a wish is found again by the words themselves.
import type { Wishes } from "../../travel/proposal.js";
import { fold } from "../../travel/text.js";
import { topicOf, type Wish, type WishTopic } from "../../travel/wishes.js";
import { mentions } from "../offers/hotel-names.js";

type Stated = Pick<Wishes, "further" | "takenBack">;

/** The field whose typed text tells a wish from others of its kind. */
function namingField(wish: Wish): "name" | "question" | "words" | null {
  if (wish.kind === "hotel") return "name";
  if (wish.kind === "answer") return "question";
  return wish.words !== undefined && topicOf(wish).about === wish.words ? "words" : null;
}

const NAMED_BY_WORDS: Wish["kind"][] = ["hotel", "answer", "request", "unsupported", "unknown"];

/**
 * A message's wishes, naming the standing ones as the trip does. `words` opens a sealed field. What
 * the message takes back is in plain words, and none of those are left in the result.
 */
export function inTermsOf(
  standing: readonly Wish[],
  { further, takenBack }: Stated,
  words: (sealed: string) => string,
): Stated {
  const textOf = (wish: Wish): string => words(topicOf(wish).about ?? "");
  const restated = (wish: Wish): Wish => {
    const field = namingField(wish);
    const same =
      field &&
      standing.find(
        (old) =>
          old.kind === wish.kind &&
          namingField(old) === field &&
          fold(textOf(old)) === fold(textOf(wish)),
      );
    return same ? { ...wish, [field]: topicOf(same).about } : wish;
  };
  const named = (topic: WishTopic): WishTopic[] => {
    const { kind, about } = topic;
    if (about === undefined || !NAMED_BY_WORDS.includes(kind)) return [topic];
    return standing
      .filter((old) => old.kind === kind)
      .filter(
        (old) =>
          topicOf(old).about === about ||
          mentions(`${textOf(old)} ${words(old.words ?? "")}`, about) ||
          mentions(about, textOf(old)),
      )
      .map(topicOf);
  };
  // Words that were quoted back need no warning once their subject has been put in a way that is understood.
  const subjects = [
    ...(further ?? []).flatMap((wish) =>
      wish.kind !== "unknown" && wish.words ? [words(wish.words)] : [],
    ),
    ...(takenBack ?? []).flatMap(({ kind, about }) => (kind === "amenity" && about ? [about] : [])),
  ];
  const settled = standing
    .filter((old) => old.kind === "unknown" && subjects.some((it) => mentions(textOf(old), it)))
    .map(topicOf);
  const gone = [...(takenBack ?? []).flatMap(named), ...settled];
  return {
    ...(further && { further: further.map(restated) }),
    ...((takenBack ?? gone[0]) && { takenBack: gone }),
  };
}
