/** The real adapters against the sandbox, with no server in between. `begin` picks the adapter for a test. */
import { randomBytes, randomUUID } from 'node:crypto';
import { afterAll, afterEach, beforeAll } from '@jest/globals';
import type { CancelRequest, GatewayOptions, Outcome } from '../../src/modules/payment/gateway/port.js';
import { PortOneGateway } from '../../src/modules/payment/gateway/portone/portone-gateway.js';
import { TossGateway } from '../../src/modules/payment/gateway/toss/toss-gateway.js';
import { startSandbox, type Sandbox, type SandboxControl } from '../../src/sandbox/index.js';
import { TestClock } from './clock.js';
import { type Gateway, type Window } from './shop.js';

export const clock = new TestClock();
export const warnings: string[] = [];
let sandbox: Sandbox;
export let control: SandboxControl;
export let gateway: TossGateway | PortOneGateway;

/** Gives the tests of a file one sandbox. */
export function useAdapters(): void {
  beforeAll(async () => {
    warnings.length = 0;
    sandbox = await startSandbox({ clock });
    control = sandbox.control;
  });
  afterAll(() => sandbox.close());
  afterEach(() => gateway.close());
}

function adapter(name: Gateway, secret?: string) {
  const { tossSecretKey, portoneApiSecret, portoneStoreId, portoneChannelKey, portoneWebhookSecret } =
    sandbox.credentials;
  const options: GatewayOptions = {
    baseUrl: sandbox.url,
    mode: 'test',
    timeoutMs: 30_000,
    breakerResetMs: 1000,
    clock,
    observer: {
      called: () => undefined,
      warned: ({ advice }) => warnings.push(advice),
      breakerChanged: () => undefined,
    },
  };
  if (name === 'toss') return new TossGateway({ secretKey: secret ?? tossSecretKey }, options);
  const store = { storeId: portoneStoreId, channelKey: portoneChannelKey, webhookSecrets: [portoneWebhookSecret] };
  return new PortOneGateway({ apiSecret: secret ?? portoneApiSecret, ...store }, options);
}

export async function begin(name: Gateway) {
  await control.reset();
  await control.setWebhookTarget({ baseUrl: sandbox.url, deliver: 'manual' });
  // Each test has days of its own in the gateway's lists.
  clock.advance({ days: 14 });
  gateway = adapter(name);
}

export async function useSecret(secret: string) {
  await gateway.close();
  gateway = adapter(gateway.name, secret);
}

export function valueOf<T>(outcome: Outcome<T>): T {
  if (outcome.kind !== 'done') throw new Error(`Expected done, but got ${JSON.stringify(outcome)}`);
  return outcome.value;
}

export const newOrderId = () => randomBytes(12).toString('hex');

/** A payment of 10,000 won that awaits our approval. The result serves as an approval request and as a reference. */
export async function authorized(window: Window = {}) {
  const { orderId = newOrderId(), amount = 10_000, taxFreeAmount = 0 } = window;
  const manualConfirm = gateway.name === 'portone' || undefined;
  const result = await control.pay({ gateway: gateway.name, orderId, amount, manualConfirm, ...window });
  const token = result.paymentKey ?? result.paymentToken ?? null;
  const paymentKey = gateway.paymentKeyFor(orderId, token);
  return { gatewayOrderId: orderId, paymentKey, amount, taxFreeAmount, token, idempotencyKey: randomUUID() };
}
export type Payment = Awaited<ReturnType<typeof authorized>>;

export async function approved(window?: Window) {
  const payment = await authorized(window);
  valueOf(await gateway.approve(payment));
  return payment;
}

export function refund(payment: Payment, fields: Partial<CancelRequest> = {}): CancelRequest {
  const id = randomUUID();
  const expectedBalance = payment.amount;
  return { ...payment, idempotencyKey: id, reason: `환불 🍵 ${id}`, expectedBalance, refundAccount: null, ...fields };
}

export const lookUp = async (payment: Payment) => valueOf(await gateway.lookUp(payment));
export const record = (payment: Payment) => control.order({ orderId: payment.gatewayOrderId });
export const all = async <T>(pages: AsyncIterable<T[]>) => (await Array.fromAsync(pages)).flat();
