/** How `tongbo doctor` and `tongbo rehearse` look at a gateway more closely than the port allows. */
import { z } from 'zod';
import { failed, passed, type Check, type Finding } from '../../../platform/checks.js';
import type { Clock } from '../../../platform/clock.js';
import type { Period } from '../../../platform/seoul.js';
import type { Settings } from '../../../platform/settings.js';
import type { GatewayClient, Protocol } from './gateway-client.js';
import { unsettled, type Reply } from './outcomes.js';
import type { Gateway } from './port.js';

/** One gateway, under the shop's own keys. */
export interface Probe<Own = unknown> {
  settings: Settings & Own;
  clock: Clock;
  gateway: Gateway;
  /** Whether the base URL is the gateway's own. Any other is taken for the sandbox. */
  isReal: boolean;
  /** For what the adapter leaves out of a reply, or evens out. */
  read<T>(reply: z.ZodType<T>, path: string, query?: Parameters<GatewayClient['get']>[0]['query']): Promise<Reply<T>>;
  /** The same, but every request carries these headers too. */
  withHeaders(headers: Record<string, string>): Probe<Own>;
}

/** The part of a descriptor that those two commands use. */
export interface GatewayProbes<Own = unknown> {
  endpoint(settings: Settings & Own): Endpoint;
  /** They run after `address`, and before `lookups` and `transactions`, which need one of them named `key`. */
  checks: readonly Check<Probe<Own>>[];
  /** What the rehearsal finds out about this gateway alone. */
  questions: readonly Question<Own>[];
  /** Headers that make a request fail under a test key, if the gateway has such a thing. */
  failWith?: { decline: Record<string, string>; serverError: Record<string, string> };
}

/** A word, a code or a figure, and never free text. Null if the gateway did not show it. */
export type Answer = string | number | boolean | null;

/**
 * The states that the rehearsal takes a payment to.
 * - `paid`: a card is charged.
 * - `emptied`: partial cancels have left nothing of it.
 * - `transferred`: a transfer is paid, with a cash receipt and the gateway's own escrow if its window offers them.
 * - `closed`: a virtual account was issued, and closed unpaid.
 * - `lapsed`: the buyer authenticated, and the confirm came too late.
 */
export type Moment = 'paid' | 'emptied' | 'transferred' | 'closed' | 'lapsed';

/** Something that the gateway leaves undocumented, or that differs by shop. Asking it only reads. */
export interface Question<Own = unknown> {
  id: string;
  text: string;
  at: Moment;
  ask(probe: Probe<Own>, payment: AskedPayment): Promise<Answer>;
}

export interface AskedPayment {
  gatewayOrderId: string;
  paymentKey: string;
  /** All of its transactions lie within this. */
  period: Period;
}

/** What a read gave, or undefined after any trouble. */
export function valueOf<T>(reply: Reply<T>): T | undefined {
  return reply.kind === 'done' ? reply.value : undefined;
}

export interface Endpoint {
  /** The name of the setting that holds `baseUrl`. */
  setting: string;
  baseUrl: string;
  realUrl: string;
  protocol: Protocol;
}

/** An order id and a payment key that every gateway takes, and that no payment has. */
export const NO_SUCH_PAYMENT: string = 'tongbodoctor0000000000';

/** Looks up a payment that does not exist. Only a gateway that has accepted the key says that it has none. */
export async function tryKey(
  probe: Probe,
  lookup: { path: string; query?: Record<string, string | undefined>; absent: string[] },
  advice: string,
): Promise<Finding> {
  const reply = await probe.read(z.unknown(), lookup.path, lookup.query);
  if (reply.kind === 'done' || (reply.kind === 'error' && lookup.absent.includes(reply.code))) {
    return passed('The gateway accepts the key.');
  }
  if (reply.kind === 'error' && reply.status < 500 && reply.status !== 429) {
    return failed(`The gateway refuses the key with ${reply.code}.`, advice);
  }
  return failed(
    `The gateway gave no usable answer: ${unsettled(reply).message}`,
    "Let this machine reach the gateway's address over HTTPS, and see the gateway's status page.",
  );
}
