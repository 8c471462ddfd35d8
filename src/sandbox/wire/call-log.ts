import type { CallRecord } from '../control/api.js';
import type { CallFilter, GatewayName, Operation } from '../control/inputs.js';

const KEPT_CALLS = 10_000;

type Counts = Record<Operation | 'faulted', number>;

function noCalls(): Counts {
  return {
    approve: 0,
    lookup: 0,
    cancel: 0,
    close: 0,
    list: 0,
    receipt: 0,
    preRegister: 0,
    balance: 0,
    seller: 0,
    sellerLookup: 0,
    payout: 0,
    payoutLookup: 0,
    holder: 0,
    issueKey: 0,
    keyLookup: 0,
    deleteKey: 0,
    faulted: 0,
  };
}

export function matches(call: CallRecord, { gateway, operation, orderId }: CallFilter): boolean {
  return (
    (!gateway || gateway === call.gateway) &&
    (!operation || operation === call.operation) &&
    (!orderId || orderId === call.orderId)
  );
}

export class CallLog {
  private readonly calls: CallRecord[] = [];
  private readonly totals = { toss: noCalls(), portone: noCalls(), both: noCalls() };

  add(call: CallRecord): void {
    if (this.calls.push(call) > 2 * KEPT_CALLS) this.calls.splice(0, KEPT_CALLS);
    for (const counts of [this.totals[call.gateway], this.totals.both]) {
      counts[call.operation]++;
      if (call.fault !== null) counts.faulted++;
    }
  }

  list(filter: CallFilter): CallRecord[] {
    return this.calls.filter((call) => matches(call, filter));
  }

  counts(gateway: GatewayName | undefined): Counts {
    return this.totals[gateway ?? 'both'];
  }
}
