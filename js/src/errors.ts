// Turns the C library's statuses into exceptions.
import { core } from "./core.js";
import * as layout from "./generated/layout.js";
import { getBits, textAt } from "./values.js";

/** Why the library refused a call: `abut_status` without its prefix. */
export type ErrorCode = Exclude<(typeof layout.statuses)[number], "OK">;

/** Thrown when the library refuses a call, which then has changed nothing. An argument of the wrong
 * type throws a TypeError instead. */
export class AbutError extends Error {
  override readonly name = "AbutError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** @internal The address of the one `abut_error` that every call is given. */
export const error = core.malloc(layout.error.sizeOf);

/** @internal Throws what the call that just failed wrote to `error`. */
export function throwError(): never {
  const code = layout.statuses[getBits(error + layout.error.status)] as ErrorCode;
  throw new AbutError(code, textAt(error + layout.error.message));
}

/** @internal Throws if a call that was given `error` returned a failure. */
export function check(status: number): void {
  if (status !== 0) throwError();
}

/** @internal Throws if the status at the start of a result struct is a failure. */
export function checkResult(result: number): void {
  const status = getBits(result);
  if (status !== 0) {
    throw new AbutError(
      layout.statuses[status] as ErrorCode,
      textAt(core.abut_status_text(status)),
    );
  }
}
