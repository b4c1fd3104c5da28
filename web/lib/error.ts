/** Why a space could not be built, or a query could not be answered. More codes may be added. */
export type ErrorCode =
  | "invalid"
  | "out-of-bounds"
  | "blocked-source"
  | "too-large"
  | "out-of-memory"
  | "overflow"
  | "unverified"
  | "freed";

/** A refusal. An argument of the wrong type is a `TypeError` instead, and "no path" is `null`. */
export class Bfs01Error extends Error {
  override readonly name = "Bfs01Error";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}
