import os from "node:os";

/** The value that this share of the values lie below: 0.99 gives the 99th percentile. */
export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * values.length)] ?? NaN;
}

export const median = (values: number[]): number => quantile(values, 0.5);

/** This process's processor time so far. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export function timed(work: () => unknown): { wallMs: number; cpuMs: number } {
  const [startedMs, usedMs] = [performance.now(), cpuMs()];
  work();
  return { wallMs: performance.now() - startedMs, cpuMs: cpuMs() - usedMs };
}

/** The line that says where a figure was measured. */
export function machine(): string {
  const cores = `${os.availableParallelism()} × ${os.cpus()[0]?.model}`;
  return `${cores}, Node ${process.version}, load ${os.loadavg()[0]?.toFixed(1)}`;
}
