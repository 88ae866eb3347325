// Benchmarks import from src/ so that they can be type-checked, and must time what users run.
// Loaded with `--import`, this sends each such import to the same module in dist/.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

/** @type {import("node:module").ResolveHook} */
export function resolve(specifier, context, next) {
  return next(specifier.replace(/^((?:\.\.\/)+)src\/(.+)\.[jt]s$/, "$1dist/$2.js"), context);
}

// Node loads this file a second time, on the thread that runs the hook.
if (isMainThread) register(import.meta.url);
