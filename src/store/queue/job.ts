export const QUEUE_NAMES = ["read", "drive", "timer", "post", "webhook"] as const;
export type QueueName = (typeof QUEUE_NAMES)[number];

export type Job = {
  /** A UUID. A job whose id its queue already has, even as a completed job, is ignored. */
  id: string;
  queue: QueueName;
  /** Stored in the clear: ids only, never names or typed text. */
  data: object;
  startAtMs?: number;
  /** Of the jobs that are due, the highest starts first. 0 unless given. */
  priority?: number;
  /**
   * What the sender has in memory, for a job with a new id that is due now. If this process has a
   * free worker, the job is stored as already leased and starts at once with this. Any other
   * attempt gets only `data`.
   */
  inMemory?: object;
};

/** One run of a job. `retryCount` is above zero whenever an earlier run may have done some work. */
export type JobRun = Pick<Job, "id" | "data" | "inMemory"> & { retryCount: number };
