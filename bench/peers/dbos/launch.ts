import { DBOS } from "@dbos-inc/dbos-sdk";

const WAIT_SECONDS = 86_400;

export function launch(url: string): Promise<void> {
  DBOS.setConfig({
    name: "peer",
    systemDatabaseUrl: url,
    systemDatabasePoolSize: 20,
    logLevel: "error",
  });
  return DBOS.launch();
}

/** DBOS stores what a step returns, and does not run it again. */
export function step<Result>(name: string, run: () => Result | Promise<Result>): Promise<Result> {
  return DBOS.runStep(async () => run(), { name });
}

/** Waits, durably, for what a person sends to this workflow. */
export async function next<Message>(topic: string): Promise<Message> {
  return (await DBOS.recv<Message>(topic, WAIT_SECONDS))!;
}
