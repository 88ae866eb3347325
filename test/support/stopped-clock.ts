import { vi } from "vitest";

/** Rate limits go by the real clock, whose minute a slow run could cross. An office's clock goes on. */
export async function withClockStopped<Result>(run: () => Promise<Result>): Promise<Result> {
  vi.useFakeTimers({ toFake: ["Date"] });
  try {
    return await run();
  } finally {
    vi.useRealTimers();
  }
}
