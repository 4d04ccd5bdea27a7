import { z } from 'zod';

export const ERROR_STATUS = {
  bad_request: 400,
  scan_rejected: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  scan_backpressure: 429,
  store_error: 500,
  scan_internal: 500,
  internal: 500,
  shutting_down: 503,
} as const;
export type ErrorCode = keyof typeof ERROR_STATUS;

export const ErrorEnvelope = z
  .object({ error: z.object({ code: z.string(), message: z.string() }) })
  .meta({ id: 'Error' });
export type ErrorEnvelope = z.infer<typeof ErrorEnvelope>;

/** A failure whose message is meant for the caller. The API turns it into the error envelope. */
export class ServiceError extends Error {
  readonly code: ErrorCode;
  readonly status: number;

  constructor(code: ErrorCode, message: string, status: number = ERROR_STATUS[code]) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/** Returns `value`, or throws `not_found` naming what was asked for, as in `found(row, 'run', id)`. */
export function found<Value>(value: Value | null | undefined, noun: string, id: string): Value {
  if (value === undefined || value === null) throw new ServiceError('not_found', `There is no ${noun} "${id}".`);
  return value;
}
