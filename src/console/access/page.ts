// The console's one HTML page. It holds no data, but for how to sign in and why that failed.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { tags } from "../../channels/email/html.js";
import type { ConsoleAccess } from "../sign-in.js";

// This path is the same folder from src/ and from dist/.
export const PAGE_FOLDER: string = fileURLToPath(
  new URL("../../../dist/console/page/", import.meta.url),
);

const ROOT = '<div id="root">';

/** `query` is for the link that begins single sign-on. */
type Shown = { query: Record<string, string>; isSignedIn?: boolean; refusal?: string };

/** screens/sign-in.tsx reads these elements before it draws over them. */
export async function pageHtml({ sso, url }: ConsoleAccess, shown: Shown): Promise<string> {
  const page = await readFile(`${PAGE_FOLDER}index.html`, "utf8");
  if (!sso) return page;
  // On the console's own address, whatever this page's is: the provider sends the browser back there,
  // and the cookie has to be waiting.
  const href = `${url}/admin/sso?${new URLSearchParams(shown.query).toString()}`;
  const refusal = shown.refusal && tags`<p id="refusal">${shown.refusal}</p>`;
  const link = tags`<a id="sso" class="${sso.isRequired && "required"}" href="${href}"${shown.isSignedIn && " hidden"}>Sign in with single sign-on</a>`;
  return page.replace(ROOT, () => ROOT + tags`${refusal}${link}`.markup);
}
