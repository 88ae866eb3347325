/** Its message is for the person who started the demo, and names the cause and the fix. */
export class DemoError extends Error {
  override readonly name = "DemoError";

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}
