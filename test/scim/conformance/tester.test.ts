// `npm run test:scim`. It needs the Python packages in requirements.txt.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { useOffice } from "../../support/office.js";
import { connect } from "../provider.js";

// With no public address, references point at the server under test.
const office = useOffice({ env: () => ({ WAYLEAVE_PUBLIC_URL: "" }) });

test("scim2-tester finds nothing wrong", async () => {
  const { base, token } = await connect(office);

  const { stdout } = await promisify(execFile)(
    process.env.PYTHON ?? "python3",
    [fileURLToPath(new URL("check.py", import.meta.url))],
    { env: { ...process.env, SCIM_URL: base, SCIM_TOKEN: token } },
  );

  const results = JSON.parse(stdout) as { status: string }[];
  expect(results.filter(({ status }) => status !== "SUCCESS")).toEqual([]);
  // It stops early, with no error, if it cannot make sense of the schemas.
  expect(results.length).toBeGreaterThan(100);
  console.log(`scim2-tester: ${results.length} checks passed`);
});
