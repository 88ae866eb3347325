// Builds dist/, skipping each step whose inputs have not changed.
//
//   node scripts/build.mjs          fail on any error, and remove what no longer has a source
//   node scripts/build.mjs --quick  while editing: no type check, carry on past a failed step
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import {
  StepFailed,
  filesUnder,
  generateClient,
  publish,
  root,
  runAlone,
  runNode,
  whenChanged,
} from "./build-steps.mjs";

const { quick } = parseArgs({ options: { quick: { type: "boolean" } } }).values;

/** The folders of src/ that have a page for the browser. */
const WITH_PAGES = ["tools/demo", "console"];
// Built here and then published, so that nothing running from dist/ meets a half-written file.
const STAGE = "node_modules/.cache/wayleave/stage";
const BIN = "dist/app/cli.js";

const exists = (file) => fs.existsSync(path.join(root, file));
const remove = (file) => fs.rmSync(path.join(root, file), { recursive: true, force: true });
const isOfPage = (file) => WITH_PAGES.some((name) => file.includes(`/${name}/page/`));
const serverFiles = () => filesUnder("src").filter((file) => !isOfPage(file));
const isAsset = (file) => !/\.tsx?$/.test(file);

function placeData() {
  const scripts = filesUnder("scripts").filter((file) => file.startsWith("scripts/place-data"));
  const inputs = [...scripts, "package-lock.json"];
  return whenChanged({ name: "places", inputs, output: "src/travel/generated" }, () => {
    runNode(["scripts/place-data.mjs"]);
  });
}

function emptyDatabase() {
  const inputs = [
    "scripts/empty-database.mjs",
    "node_modules/@electric-sql/pglite/package.json",
    "src/store/db/migrations.ts",
    ...filesUnder("prisma/migrations"),
  ];
  const output = "prisma/generated/empty-database.tgz";
  return whenChanged({ name: "database", inputs, output }, () => runNode([inputs[0]]));
}

function compile() {
  const sources = serverFiles().filter((file) => !isAsset(file));
  const inputs = [...sources, "tsconfig.json", "package-lock.json"];
  return whenChanged({ name: "compile", inputs, output: BIN, mode: quick ? "quick" : "" }, () => {
    remove(STAGE);
    // No source maps: their paths would be the stage's, and the package ships no sources.
    const output = ["--outDir", STAGE, "--sourceMap", "false"];
    try {
      runNode(["node_modules/typescript/bin/tsc", ...output, ...(quick ? ["--noCheck"] : [])]);
    } finally {
      publish(STAGE, "dist", filesUnder(STAGE));
      if (exists(BIN)) fs.chmodSync(path.join(root, BIN), 0o755);
    }
  });
}

async function copyAssets() {
  publish("src", "dist", serverFiles().filter(isAsset));
}

function buildPage(name) {
  const [source, target] = [`src/${name}/page`, `dist/${name}/page`];
  // A page shares types and wording with the files beside it, and formats money as the server does.
  const inputs = [...filesUnder(`src/${name}`), "src/travel/money.ts", "package-lock.json"];
  return whenChanged(
    { name: `${path.basename(name)}-page`, inputs, output: `${target}/index.html` },
    () => {
      const output = ["--outDir", path.join(root, STAGE), "--emptyOutDir", "--logLevel", "warn"];
      runNode(["node_modules/vite/bin/vite.js", "build", source, ...output], {
        NODE_ENV: "production",
      });
      const built = filesUnder(STAGE);
      publish(STAGE, target, built);
      const wanted = new Set(built.map((file) => file.replace(STAGE, target)));
      for (const file of filesUnder(target)) if (!wanted.has(file)) remove(file);
    },
  );
}

function removeLeftovers() {
  const wanted = new Set(
    serverFiles().map((file) => `dist${file.slice(3).replace(/\.ts$/, ".js")}`),
  );
  for (const file of filesUnder("dist")) {
    if (!wanted.has(file) && !isOfPage(file)) remove(file);
  }
}

await runAlone(async () => {
  const pages = WITH_PAGES.map((name) => () => buildPage(name));
  for (const step of [generateClient, placeData, compile, emptyDatabase, copyAssets, ...pages]) {
    try {
      await step();
    } catch (error) {
      if (!quick || !(error instanceof StepFailed)) throw error;
      console.error(`${error.message} Carrying on.`);
    }
  }
  if (!quick) removeLeftovers();
});
