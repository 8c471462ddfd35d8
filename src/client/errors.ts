import type { Schemas } from './types.js';

/** The server said no, and would say so again. Branch on `code`. */
export class RefusedError extends Error {
  override readonly name = 'RefusedError';
  readonly status: number;
  readonly code: string;

  constructor(readonly problem: Schemas['Problem']) {
    super(`${problem.code}: ${problem.detail}`);
    this.status = problem.status;
    this.code = problem.code;
  }
}

/**
 * No final answer came, so the request may or may not have taken effect. Never treat it as a failure: make the same
 * call later with this `idempotencyKey`, or wait for the webhook.
 */
export class OutcomeUnknownError extends Error {
  override readonly name = 'OutcomeUnknownError';

  constructor(
    message: string,
    /** Set for a POST. */
    readonly idempotencyKey: string | undefined,
    cause: unknown,
  ) {
    super(message, { cause });
  }
}
