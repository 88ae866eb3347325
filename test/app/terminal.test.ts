import { expect, onTestFinished, test, vi } from "vitest";
import { inert, table } from "../../src/admin/plain-text.js";
import { print, withProgress } from "../../src/app/terminal.js";

const HOSTILE = "Ada\u001b[2J\u009b1m\u202e\r\nExample";

function printed(...args: Parameters<typeof print>): string {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  print(...args);
  return write.mock.calls.map(([text]) => String(text)).join("");
}

test("somebody's text cannot move the cursor, turn the line round or start a new one", () => {
  expect(inert(HOSTILE)).toBe(String.raw`Ada\u001b[2J\u009b1m\u202e Example`);
});

test("names in any script are left as they are", () => {
  expect(inert("Zoë 山田 می‌خواهم 👩‍💻")).toBe("Zoë 山田 می‌خواهم 👩‍💻");
});

test("a table keeps one line a row", () => {
  expect(
    table([
      ["Name", "Trips", "Manager"],
      ["Ada\nExample", 12, null],
    ]),
  ).toBe("Name         Trips  Manager\nAda Example  12");
});

test("text for people keeps its own lines and nothing else active", () => {
  expect(printed({}, null, () => "one\n\u001b]52;two")).toBe("one\n\\u001b]52;two\n");
});

test("JSON is harmless on a terminal, and parses to the very same text", () => {
  const output = printed({ json: true }, { name: HOSTILE }, () => "");

  expect(output).toMatch(/^[ -~\n]+$/);
  expect(JSON.parse(output)).toEqual({ name: HOSTILE });
});

test.each([
  [true, ["Restoring…", "Restoring… 1 s", "Restoring… 2 s", ""]],
  [false, []],
])("long work counts its seconds, even if it fails (on a terminal: %s)", async (isTTY, lines) => {
  const before = process.stderr.isTTY;
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  process.stderr.isTTY = isTTY;
  vi.useFakeTimers();
  onTestFinished(() => {
    vi.useRealTimers();
    write.mockRestore();
    process.stderr.isTTY = before;
  });

  const work = withProgress("Restoring", async () => {
    await vi.advanceTimersByTimeAsync(2500);
    throw new Error("The disk is full.");
  });

  await expect(work).rejects.toThrow("The disk is full.");
  await vi.advanceTimersByTimeAsync(2500);
  expect(write.mock.calls.map(([text]) => text)).toEqual(lines.map((line) => `\r\u001b[K${line}`));
});
