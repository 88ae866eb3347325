// How long the built-in reader takes: npm run bench:language
import { readFileSync } from "node:fs";
import { MAX_MESSAGE_CHARS, readMessage, warmUpReader } from "../src/language/read.js";
import { machine, median, quantile, timed } from "./measure.js";

const context = {
  nowMs: Date.parse("2026-03-03T15:00Z"),
  timeZone: "America/New_York",
  locale: "en-US",
};
const REPEATED = [
  ..."a 1 - . , ( * ~ < : @ é 😀 ß".split(" ").flatMap((text) => [text, `${text} `]),
  ..."\n| |1/|1-|1.|a.|a@|<a |<@U|&amp;|~a |:a|3/4 |3-4 |10 mar |mon |mon or |9am |at 9 |morning |$1 |1 night ".split(
    "|",
  ),
  ..."to |from |no |not |back |de |for |LA |SFO-JFK |Boston to |to Paris, Texas |London or |van to |Sidney to ".split(
    "|",
  ),
  ..."to Pheonix |Xyzzy to |to Cambridge |Porto Alegr |then Rome 3/4 |back from Rome |hotel near |at the Hilton ".split(
    "|",
  ),
  ..."no United |aisle |not Newark |via Chicago |avoid JFK or |train |vegan meal |no red-eye, |don't |cello, |project code |200 a night |no early |with a car on Friday |I can't do Friday, |un vuelo ".split(
    "|",
  ),
  ..."for a meeting |for Maria |actually |I was in |Rio pra SP dia 10, não, |from Boston to Denver on March 10 at 9am ".split(
    "|",
  ),
];

const elapsedMs = (work: () => unknown): number => timed(work).cpuMs;

/** The median of three, so that another process's moment on the core does not count. */
function readingMs(text: string): number {
  return median([0, 1, 2].map(() => elapsedMs(() => readMessage(text, context))));
}

function filled(piece: string, length: number): string {
  return piece.repeat(length).slice(0, length);
}

const sentences = ["english", "portuguese", "follow-ups", "mixed", "rambling", "everyday"]
  .flatMap((name) =>
    readFileSync(new URL(`../test/language/sentences/${name}.txt`, import.meta.url), "utf8").split(
      "\n",
    ),
  )
  .filter((line) => line.includes(" => "))
  .map((line) => line.split(" => ")[0]!);

console.log(machine());
console.log(`Warming up: ${elapsedMs(warmUpReader).toFixed(0)} ms`);
const times = sentences.map((text, index) =>
  elapsedMs(() => readMessage(text, { ...context, nowMs: context.nowMs + index })),
);
console.log(
  `${times.length} requests, read once each: median ${median(times).toFixed(2)} ms, 99th percentile ${quantile(times, 0.99).toFixed(1)} ms`,
);

const words = sentences.join(" ").split(" ");
const shuffled = [7, 101, 997].map((step) =>
  Array.from({ length: 900 }, (_, index) => words[(index * step) % words.length]).join(" "),
);
const hostile = [...REPEATED, ...shuffled].map((piece) => ({
  text: JSON.stringify(piece.slice(0, 24)),
  quarterMs: readingMs(filled(piece, MAX_MESSAGE_CHARS / 4)),
  fullMs: readingMs(filled(piece, MAX_MESSAGE_CHARS)),
}));
console.log(`The slowest of ${hostile.length} hostile messages, at 1,000 and 4,000 characters:`);
for (const { text, quarterMs, fullMs } of hostile
  .toSorted((a, b) => b.fullMs - a.fullMs)
  .slice(0, 8)) {
  console.log(
    `  ${text.padEnd(30)} ${quarterMs.toFixed(1).padStart(6)} ms ${fullMs.toFixed(1).padStart(6)} ms`,
  );
}
