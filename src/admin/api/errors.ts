import { Refusal } from "../refusal.js";

/** A refusal that knows its HTTP status. */
export class HttpRefusal extends Refusal {
  constructor(
    readonly status: number,
    code: string,
    message: string,
  ) {
    super(code, message);
  }
}
