import { core } from "./core.js";
import * as layout from "./generated/layout.js";
import { getBits, textAt } from "./values.js";

/** Why the library refused a call: `abut_status` without its prefix. */
export type ErrorCode = Exclude<(typeof layout.statuses)[number], "OK">;

/** A call that the library refused. It has changed nothing. Wrong types are a TypeError instead. */
export class AbutError extends Error {
  override readonly name = "AbutError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** @internal The `abut_error` that every call is given. */
export const error = core.malloc(layout.error.sizeOf);

/** @internal Throws what the call that just failed wrote to `error`. */
export function throwError(): never {
  const code = layout.statuses[getBits(error + layout.error.status)] as ErrorCode;
  throw new AbutError(code, textAt(error + layout.error.message));
}

/** @internal For the status of a call that was given `error`. */
export function check(status: number): void {
  if (status !== 0) throwError();
}

/** @internal For a call that gives only a status, as the first member of its result. */
export function checkResult(result: number): void {
  const status = getBits(result);
  if (status !== 0) {
    throw new AbutError(
      layout.statuses[status] as ErrorCode,
      textAt(core.abut_status_text(status)),
    );
  }
}
