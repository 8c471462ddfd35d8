import type { IncomingHttpHeaders } from 'node:http';
import { z } from 'zod';
import type { Fault, GatewayName, Operation } from '../control/inputs.js';
import type { Cancel } from '../state/records.js';
import { USUAL_DECLINE, type Processor } from '../state/processor.js';

export interface WireRequest {
  params: Record<string, string | undefined>;
  query: unknown;
  headers: IncomingHttpHeaders;
  /** Parsed JSON, or the text itself when it is not JSON. */
  body: unknown;
}

/** A refusal, which each protocol puts into its own envelope. Without a `status`, the code's usual one applies. */
export class GatewayError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

/** An answer that is one page of a list. */
export class Page {
  constructor(
    readonly number: number,
    readonly body: unknown,
  ) {}
}

/** An answer that is not JSON. */
export class PlainText {
  constructor(readonly text: string) {}
}

export interface Route {
  method: 'GET' | 'POST' | 'DELETE';
  path: string;
  /** What faults and the call log know the request as. It must cope with a request that is not valid. */
  identify(processor: Processor, request: WireRequest): { operation: Operation; orderId: string | null };
  /** Throws a `GatewayError` if the shop's contract does not cover the route. No fault strikes such a request. */
  admit?(processor: Processor): void;
  /** Returns the body of a 200, or throws a `GatewayError`. */
  handle(processor: Processor, request: WireRequest, fault?: Fault): unknown;
}

/** All that differs between the gateways on the wire. */
export interface Protocol {
  gateway: GatewayName;
  routes: Route[];
  idempotencyLifetimeMs: number;
  codes: { inFlight: string; serverError: string; cancelRefused: string; refused: string };
  /** Throws a `GatewayError` for wrong credentials or a malformed idempotency key. */
  admit(processor: Processor, headers: IncomingHttpHeaders, idempotencyKey: string | null): void;
  envelope(error: GatewayError): { status: number; body: object };
  /** Falsifies a successful answer in place. */
  alter(body: unknown, operation: Operation, fault: Fault): void;
}

/** Both gateways call a malformed request `INVALID_REQUEST`. */
export function parse<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const result = schema.safeParse(input);
  if (!result.success) throw new GatewayError('INVALID_REQUEST', z.prettifyError(result.error));
  return result.data;
}

export function textField(body: unknown, name: string): string | null {
  const value = (body as Record<string, unknown> | null | undefined)?.[name];
  return typeof value === 'string' ? value : null;
}

export function injectedDecline(fault: Fault | undefined): string | undefined {
  return fault?.kind === 'decline' ? (fault.code ?? USUAL_DECLINE) : undefined;
}

/** What becomes of a cancel of that amount. */
export function cancelUnder(fault: Fault | undefined, amount: number): Pick<Cancel, 'state' | 'amount'> {
  if (fault?.kind === 'cancelPending') return { state: 'PENDING', amount };
  if (fault?.kind === 'cancelFailed') return { state: 'FAILED', amount };
  return { state: 'DONE', amount: fault?.kind === 'cancelShort' ? amount - 1 : amount };
}
