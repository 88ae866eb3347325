// The layout of src/, as `npm run check:imports` checks it.

/** A folder imports only from those before it. */
const LAYERS = [
  "travel",
  "spreadsheet",
  "people",
  "policy",
  "trip",
  "audit",
  "language",
  "suppliers",
  "messages",
  "store",
  "delivery",
  "engine",
  "conversation",
  "channels",
  "admin",
  "api",
  "console",
  "tools",
  "app",
];

/** A folder, and the libraries that no other may use. */
const LIBRARIES = {
  spreadsheet: "csv-parse|read-excel-file",
  policy: "yaml|@marcbachmann/cel-js",
  trip: "xstate",
  language: "openai",
  store: "@prisma|@electric-sql|pglite-prisma-adapter|pg|pg-boss",
  "channels/email": "nodemailer",
  "channels/slack": "@slack",
  "channels/teams": "@azure|botbuilder[^/]*|botframework[^/]*",
};

/** Bundled for the browser, so their packages need not be installed with Wayleave. */
const PAGES = "^src/(console|tools/demo)/page/";

/** It holds nothing but types, which the build leaves out. */
const ONLY_TYPES = "^src/suppliers/duffel/sdk-types\\.ts$";

/** @type {import("dependency-cruiser").IForbiddenRuleType[]} */
const rules = [
  { name: "no-circles", from: {}, to: { circular: true } },
  ...LAYERS.slice(0, -1).map((folder, index) => ({
    name: `${folder}-imports-only-earlier-folders`,
    comment: "Move the shared code to the earlier folder, or declare a port that app/ wires.",
    from: { path: `^src/${folder}/` },
    to: { path: `^src/(${LAYERS.slice(index + 1).join("|")})/` },
  })),
  {
    name: "folder-is-not-in-LAYERS",
    from: {},
    to: { path: "^src/", pathNot: `^src/(${LAYERS.join("|")})/` },
  },
  ...Object.entries(LIBRARIES).map(([folder, packages]) => ({
    name: `library-belongs-to-${folder}`,
    from: { pathNot: `^src/${folder}/` },
    to: { path: `^node_modules/(${packages})/` },
  })),
  {
    name: "prisma-client-belongs-to-store",
    from: { pathNot: "^src/store/" },
    to: { path: "^src/store/generated/" },
  },
  {
    name: "channels-never-touch-the-store",
    from: { path: "^src/channels/" },
    to: { path: "^src/store/" },
  },
  {
    name: "outcomes-are-worded-from-the-booking",
    comment:
      "These views take a Booking. What was asked for, chosen or approved is not an outcome.",
    from: { path: "^src/messages/views/booking/" },
    to: {
      path: "^src/(trip/|messages/(view-data|views/|forms/))",
      pathNot: "^src/(trip/booking/|messages/views/(booking/|blocks|cancellation-terms))",
    },
  },
  {
    name: "tools-are-loaded-only-by-their-commands",
    from: { path: "^src/app/", pathNot: "^src/app/(commands/tools/|operations/operations\\.ts)" },
    to: { path: "^src/tools/" },
  },
  {
    name: "tools-commands-are-loaded-on-demand",
    from: { path: "^src/app/", pathNot: "^src/app/commands/tools/" },
    to: { path: "^src/(tools|app/commands/tools)/", dynamic: false },
  },
  {
    name: "missing-from-an-installed-copy",
    comment: "Import only src/, Node's own modules and the dependencies in package.json.",
    from: { pathNot: [PAGES, ONLY_TYPES] },
    to: { pathNot: "^src/", dependencyTypesNot: ["core", "npm"] },
  },
];

/** @type {import("dependency-cruiser").IConfiguration} */
export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  options: {
    // Its own TypeScript reader needs TypeScript 6 or older. swc reports type-only imports too.
    parser: "swc",
    // It cannot read JSX through swc, so .oxlintrc.json checks the imports of .tsx files.
    extraExtensionsToScan: [".tsx"],
    doNotFollow: { path: "node_modules|/generated/" },
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default"],
    },
  },
};
