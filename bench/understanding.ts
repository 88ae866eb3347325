// How well the built-in reader understands labelled messages: npm run bench:understanding -- FILE... [--misses]
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { answerLine } from "../src/tools/parse/answers.js";
import { MEASURES, scoreSamples, type Measure } from "../test/support/language-samples.js";

const { values, positionals: files } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: "boolean" } },
});
if (files.length === 0) throw new Error("Name a file of labelled messages, with one on each line.");

for (const file of files) {
  const samples = readFileSync(file, "utf8").trim();
  const printed = samples
    .split("\n")
    .map((line) => JSON.stringify(answerLine(line, { text: "", locale: "en-US" }, Date.now())));
  const { counts, misses } = scoreSamples(samples, printed.join("\n"));

  console.log(file);
  if (values.misses) for (const miss of misses) console.log(`  ${miss}`);
  for (const [measure, title] of Object.entries(MEASURES) as [Measure, string][]) {
    const { count, of } = counts[measure];
    const percent = ((100 * count) / of).toFixed(1).padStart(5);
    if (of > 0) console.log(`  ${title.padEnd(32)} ${percent}%  ${count} of ${of}`);
  }
}
