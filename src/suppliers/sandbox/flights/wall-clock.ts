// A search converts hundreds of times, so each zone's offset is asked of Temporal once a day.
import { DAY_MS, HOUR_MS, type LocalTime, localTimeAt } from "../../../travel/dates.js";
import { memoize } from "../../../travel/memoize.js";

const offsetOnDayMs = memoize((day: number, timeZone: string) =>
  exactOffsetMs(day * DAY_MS, timeZone),
);

function exactOffsetMs(instantMs: number, timeZone: string): number {
  return Date.parse(`${localTimeAt(instantMs, timeZone)}Z`) - instantMs;
}

/** How far the zone's clocks are ahead of UTC at an instant, which must be a whole minute. */
export function offsetMs(instantMs: number, timeZone: string): number {
  const day = Math.floor(instantMs / DAY_MS);
  const atStartMs = offsetOnDayMs(day, timeZone);
  return atStartMs === offsetOnDayMs(day + 1, timeZone)
    ? atStartMs
    : exactOffsetMs(instantMs, timeZone);
}

/** `wallMs` is the wall-clock time, counted as if it were UTC. */
export function instantOfWall(wallMs: number, timeZone: string): number {
  return wallMs - offsetMs(wallMs - offsetMs(wallMs, timeZone), timeZone);
}

export function wallTimeAt(instantMs: number, timeZone: string): LocalTime {
  return new Date(instantMs + offsetMs(instantMs, timeZone)).toISOString().slice(0, 16);
}

/** Around a change of the clocks, a wall-clock time may mean two instants or none. */
export function clocksChangeNear(instantMs: number, timeZone: string): boolean {
  const marginMs = 2 * HOUR_MS;
  return offsetMs(instantMs - marginMs, timeZone) !== offsetMs(instantMs + marginMs, timeZone);
}
