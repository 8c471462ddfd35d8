/** Why a request was refused. `http/problem.ts` gives each kind its status. */
export type RefusalKind =
  | 'invalid'
  | 'unauthenticated'
  | 'declined'
  | 'forbidden'
  | 'not_found'
  | 'timed_out'
  | 'conflict'
  | 'busy'
  | 'gone'
  | 'too_large'
  | 'unprocessable'
  | 'rate_limited'
  | 'unavailable';

/** A request that we will not carry out, with a stable code. Anything else that is thrown is a fault. */
export class Refusal extends Error {
  constructor(
    readonly kind: RefusalKind,
    readonly code: string,
    message: string,
    /** Further members of the problem document. */
    readonly extra: Record<string, unknown> = {},
  ) {
    super(message);
  }

  /** Whether the same request, sent again later, deserves the same answer. */
  get final(): boolean {
    return this.kind !== 'busy' && this.kind !== 'rate_limited' && this.kind !== 'unavailable';
  }
}

export interface FieldError {
  field: string;
  message: string;
}

/** Names and messages are cut short, because both can quote what the caller sent. */
export function invalidFields(found: FieldError[]): Refusal {
  const errors = found.map(({ field, message }) => ({ field: clip(field, 100), message: clip(message, 300) }));
  const detail = errors.map(({ field, message }) => `${field}: ${message}`).join('; ');
  return new Refusal('invalid', 'VALIDATION_FAILED', detail, { errors });
}

export function invalid(field: string, message: string): Refusal {
  return invalidFields([{ field, message }]);
}

export function conflict(code: string, message: string): Refusal {
  return new Refusal('conflict', code, message);
}

export function notFound(code: string, message: string): Refusal {
  return new Refusal('not_found', code, message);
}

/** Something that the server cannot start without. Its message is meant for the operator's terminal. */
export class StartupError extends Error {}

/** A broken invariant rolls the transaction back and is logged as a fault, in production too. */
export function invariant(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Error(`Broken invariant: ${message}`);
}

/** An error's message, short enough for a `lastError` column. */
export function describeError(error: unknown): string {
  return clip(error instanceof Error ? error.message : String(error), 500);
}

/** Cuts text to a length without leaving half of an emoji, which MySQL and gateways refuse. */
export function clip(text: string, maxLength: number): string {
  return text.slice(0, maxLength).replace(/\p{Cs}/gu, '');
}

/** Ends a `switch` that must handle every case: a new one then fails to compile. */
export function unreachable(unhandled: never): never {
  throw new Error(`Broken invariant: ${JSON.stringify(unhandled)} is not handled`);
}
