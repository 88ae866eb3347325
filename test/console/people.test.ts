// Importing the directory in the console: what is previewed is what is applied.
import { expect, test } from "vitest";
import type { Import } from "../../src/console/people/import.js";
import { ADMIN, useOffice } from "../support/office.js";
import { signIn } from "./visitor.js";

const office = useOffice();

const STAFF = ["ann", "bob", "cy", "di"].map((name) => `${name}@example.com`);
const fileOf = (...emails: string[]) => Buffer.from(["email", ...emails].join("\n"));
const activeEmails = async () =>
  (await office.engine.db.person.findMany({ where: { active: true } })).map(({ email }) => email);

async function importer() {
  const admin = await signIn(office);
  const send = async (file: Buffer, query = "") => {
    const response = await admin.send("post", `/people/import?${query}`, file, {
      "Content-Type": "application/octet-stream",
    });
    const answer = (await response.json()) as Import & { error?: { code: string } };
    return { status: response.status, ...answer };
  };
  await send(fileOf(ADMIN, ...STAFF), "apply=true&allowMassDeactivation=true");
  return send;
}

test("a file that lacks the admin is refused, whatever is ticked", async () => {
  const send = await importer();

  const refused = await send(fileOf(...STAFF), "apply=true&allowMassDeactivation=true");

  expect(refused).toMatchObject({
    applied: false,
    problems: [expect.stringContaining("lock you")],
  });
  expect(await activeEmails()).toContain(ADMIN);
});

test("a preview is applied only to the directory and with the file that it was made from", async () => {
  const send = await importer();
  const file = fileOf(ADMIN, ...STAFF, "eve@example.com");
  const apply = (bytes: Buffer, { previewId }: Import) =>
    send(bytes, `apply=true&previewId=${previewId}`);
  const stale = { status: 409, error: { code: "stale_preview" } };
  const preview = await send(file);
  expect(preview.counts).toMatchObject({ added: 1, removed: 0 });
  expect(await apply(fileOf(ADMIN, ...STAFF, "mal@example.com"), preview)).toMatchObject(stale);

  // Another import adds someone
  await send(fileOf(ADMIN, ...STAFF, "fay@example.com"), "apply=true");

  expect(await apply(file, preview)).toMatchObject(stale);
  expect(await activeEmails()).toContain("fay@example.com");
  const fresh = await send(file);
  expect(await apply(file, fresh)).toMatchObject({
    applied: true,
    counts: { added: 1, removed: 1 },
  });
});
