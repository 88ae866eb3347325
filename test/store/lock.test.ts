import { readdirSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { lockFolder } from "../../src/store/db/embedded/lock.js";
import { temporaryFolder } from "../support/cli.js";

test.each([
  ["a short path", "data"],
  ["a path too long for a socket", "données-".repeat(20)],
])("a folder with %s has one holder at a time", async (_, name) => {
  const folder = path.join(temporaryFolder(), name);
  const lock = await lockFolder(folder);

  await expect(lockFolder(folder)).rejects.toMatchObject({ code: "database_locked" });

  await lock.release();
  await (await lockFolder(folder)).release();
  expect(readdirSync(path.join(folder, "lock"))).toEqual([]);
});

test("of many that claim together, each gets a turn and no two overlap", async () => {
  const folder = temporaryFolder();
  const holders: number[] = [];
  let holding = 0;

  async function takeTurn(): Promise<void> {
    const lock = await lockFolder(folder).catch((error: unknown) => {
      expect(error).toMatchObject({ code: "database_locked" });
    });
    if (!lock) return takeTurn();
    holders.push(++holding);
    await sleep(10);
    holding--;
    await lock.release();
  }
  await Promise.all(Array.from({ length: 12 }, takeTurn));

  expect(holders).toEqual(Array.from({ length: 12 }, () => 1));
});
