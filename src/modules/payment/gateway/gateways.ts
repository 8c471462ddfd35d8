import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Gauge, Histogram } from 'prom-client';
import { Clock } from '../../../platform/clock.js';
import { Refusal } from '../../../platform/errors.js';
import { Log } from '../../../platform/log.js';
import { Metrics } from '../../../platform/metrics.js';
import { Settings } from '../../../platform/settings.js';
import { recordSpan, type SpanDraft } from '../../../platform/tracing/spans.js';
import { GATEWAYS } from './list.js';
import type { HolderLookup, PayoutService } from './seller-port.js';
import type { Billing, Gateway, GatewayName, GatewayObserver, GatewayOptions } from './port.js';

const MAX_BREAKER_RESET_MS = 10_000;

/** The gateways whose secrets are set. */
@Injectable()
export class Gateways implements OnApplicationShutdown {
  /** Also those that `PAYOUT_PROVIDER` does not name, which may still have transfers under way. */
  readonly payoutServices: PayoutService[];
  readonly holders: HolderLookup | null;
  /** What each adapter is made with. */
  readonly options: Omit<GatewayOptions, 'baseUrl'>;
  private readonly adapters: Gateway[];

  constructor(settings: Settings, clock: Clock, log: Log, metrics: Metrics) {
    this.options = {
      mode: settings.PAYMENT_MODE,
      timeoutMs: settings.GATEWAY_TIMEOUT_MS,
      // No later than the first retry of the work that waits for it.
      breakerResetMs: Math.min(settings.RETRY_BASE_MS, MAX_BREAKER_RESET_MS),
      clock,
      observer: observe(log, metrics),
    };
    this.payoutServices = GATEWAYS.flatMap((gateway) => gateway.payouts?.(settings, this.options) ?? []);
    this.holders = GATEWAYS.reduce<HolderLookup | null>(
      (first, one) => first ?? one.holders?.(settings, this.options) ?? null,
      null,
    );
    this.adapters = GATEWAYS.flatMap((gateway) => gateway.connect(settings, this.options) ?? []);
  }

  /** The first serves orders that name none. */
  all(): Gateway[] {
    return this.adapters;
  }

  find(name: GatewayName | null): Gateway | undefined {
    return this.adapters.find((gateway) => gateway.name === name);
  }

  get(name: GatewayName | null): Gateway {
    const gateway = this.find(name);
    if (!gateway)
      throw new Refusal('busy', 'GATEWAY_NOT_CONFIGURED', `The server has no secret for the gateway ${name}.`);
    return gateway;
  }

  /** The adapter that can see and cancel this payment. A registered card may be charged under another merchant id. */
  of({ gateway: name, billingMethodId }: { gateway: GatewayName | null; billingMethodId: string | null }): Gateway {
    const gateway = this.get(name);
    return billingMethodId === null ? gateway : (gateway.billing?.gateway ?? gateway);
  }

  billingOf(name: GatewayName | null): Billing {
    const { billing } = this.get(name);
    if (billing) return billing;
    throw new Refusal('busy', 'GATEWAY_NOT_CONFIGURED', `The server has no keys for registered cards at ${name}.`);
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([...this.adapters, ...this.payoutServices, this.holders].map(async (one) => one?.close()));
  }
}

/** The span names the operation and never the path, which for a stored card holds its billing key. */
function traceCall({
  gateway,
  operation,
  durationMs,
  status,
  code,
  traceId,
}: Parameters<GatewayObserver['called']>[0]): void {
  const draft = (): SpanDraft => ({
    name: `${gateway} ${operation}`,
    kind: 'client',
    attributes: { 'http.response.status_code': status ?? undefined, 'tongbo.gateway.trace_id': traceId ?? undefined },
  });
  recordSpan(draft, durationMs, code ?? (status === 200 ? undefined : 'no_answer'));
}

function observe(log: Log, metrics: Metrics): GatewayObserver {
  const latency = new Histogram({
    name: 'tongbo_gateway_request_seconds',
    help: 'How long gateways take to answer.',
    labelNames: ['gateway', 'operation'],
    buckets: [0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60],
    registers: [metrics],
  });
  const breakers = new Gauge({
    name: 'tongbo_gateway_breaker_open',
    help: '1 while a circuit breaker lets no call through.',
    labelNames: ['gateway', 'breaker'],
    registers: [metrics],
  });
  return {
    called(call) {
      latency.observe({ gateway: call.gateway, operation: call.operation }, call.durationMs / 1000);
      log.info('gateway called', call);
      traceCall(call);
    },
    warned: (warning) => log.warn('gateway needs attention', warning),
    breakerChanged({ gateway, breaker, open }) {
      breakers.set({ gateway, breaker }, open ? 1 : 0);
      log.warn(open ? 'circuit breaker opened' : 'circuit breaker closed', { gateway, breaker });
    },
  };
}
