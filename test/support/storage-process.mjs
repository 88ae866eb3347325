// A process that holds Wayleave's storage, for tests that kill it or talk to it from outside.
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { operation } from "../../dist/admin/operation.js";
import { Refusal } from "../../dist/admin/refusal.js";
import { runHereOrInServer } from "../../dist/app/operations/run.js";
import { serveOperations } from "../../dist/app/operations/socket.js";
import { openLog } from "../../dist/app/log.js";
import { openStorage } from "../../dist/app/storage.js";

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

const roles = {
  async command(text) {
    console.log(JSON.stringify(await runHereOrInServer(operations, "remember", { text })));
  },

  async server() {
    await serveOperations(operations, await openStorage(process.env, openLog()));
    console.log("ready");
  },

  async "stuck-worker"(id) {
    const { database, queue } = await openStorage(process.env, openLog());
    const neverFinish = () => new Promise(() => console.log("ready"));
    await database.prisma.$transaction((tx) => queue.add(tx, [{ id, queue: "drive", data: {} }]));
    queue.work("drive", { concurrency: 1 }, neverFinish, neverFinish);
  },
};

await roles[process.argv[2]](process.argv[3]);
