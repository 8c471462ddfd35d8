import type { Done, Refused, Unknown } from './port.js';

/** A well-formed error reply, before anyone has said what it means for the money. */
export interface ErrorReply {
  kind: 'error';
  status: number;
  code: string;
  message: string;
}

export type Reply<T> = Done<T> | ErrorReply | Unknown;

/** What each error code of one call means. */
export type Verdicts = ReadonlyMap<string, 'refused' | 'no_answer' | 'already_handled'>;

export function done<T>(value: T): Done<T> {
  return { kind: 'done', value };
}

export function refused(code: string, message: string): Refused {
  return { kind: 'refused', code, message };
}

export function unknown(cause: Unknown['cause'], message: string): Unknown {
  return { kind: 'unknown', cause, message };
}

export function verdicts(codes: { refused?: string[]; busy: string[]; alreadyHandled?: string[] }): Verdicts {
  return new Map([
    ...(codes.refused ?? []).map((code) => [code, 'refused'] as const),
    ...codes.busy.map((code) => [code, 'no_answer'] as const),
    ...(codes.alreadyHandled ?? []).map((code) => [code, 'already_handled'] as const),
  ]);
}

export function hasCode(reply: Reply<unknown>, ...codes: string[]): boolean {
  return reply.kind === 'error' && reply.status < 500 && codes.includes(reply.code);
}

/** Whether the gateway says that it has no such record. Under any other status it may only be refusing to show it. */
export function isAbsent(reply: Reply<unknown>, ...codes: string[]): boolean {
  return reply.kind === 'error' && reply.status === 404 && codes.includes(reply.code);
}

/** For calls that cannot be refused, and for codes that nobody listed. */
export function unsettled(reply: ErrorReply | Unknown): Unknown {
  if (reply.kind === 'unknown') return reply;
  return unknown(reply.status === 429 ? 'no_answer' : 'gateway_error', `${reply.code}: ${reply.message}`);
}

/** Only a listed code is a refusal: a decline can come as 403 and a passing fault as 400, so the status proves nothing. */
export function classify(reply: ErrorReply | Unknown, meanings: Verdicts): Refused | Unknown {
  if (reply.kind === 'unknown') return reply;
  const verdict = reply.status < 500 ? meanings.get(reply.code) : undefined;
  if (verdict === 'refused') return refused(reply.code, reply.message);
  return { ...unsettled(reply), ...(verdict && { cause: verdict }) };
}
