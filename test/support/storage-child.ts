// A process that holds Wayleave's storage, for tests that kill it or talk to it from outside.
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { operation } from "../../src/admin/operation.js";
import { Refusal } from "../../src/admin/refusal.js";
import { runHereOrInServer } from "../../src/app/operations/run.js";
import { serveOperations } from "../../src/app/operations/socket.js";
import { openLog } from "../../src/app/log.js";
import { openStorage } from "../../src/app/storage.js";

const remember = operation(z.object({ text: z.string() }), async ({ database }, { text }) => {
  if (text === "refuse") throw new Refusal("not_today", "Not today. Try tomorrow.");
  if (text === "crash") throw new Error("ada@example.com broke it");
  await database.prisma.memo.create({
    data: { key: `note:${randomUUID()}`, value: text.length },
  });
  const notes = await database.prisma.memo.count({ where: { key: { startsWith: "note:" } } });
  return { notes, length: text.length, pid: process.pid, at: new Date(0) };
});
const operations = { remember: async () => remember };

const roles: Record<string, (argument: string) => Promise<void>> = {
  async command(text) {
    console.log(JSON.stringify(await runHereOrInServer(operations, "remember", { text })));
  },

  async server() {
    await serveOperations(operations, await openStorage(process.env, openLog()));
    console.log("ready");
  },

  async "stuck-worker"(id) {
    const { database, queue } = await openStorage(process.env, openLog());
    const neverFinish = () => new Promise<never>(() => console.log("ready"));
    await database.prisma.$transaction((tx) => queue.add(tx, [{ id, queue: "drive", data: {} }]));
    queue.work("drive", { concurrency: 1 }, neverFinish, neverFinish);
  },
};

const [role = "", argument = ""] = process.argv.slice(2);
await roles[role]!(argument);
