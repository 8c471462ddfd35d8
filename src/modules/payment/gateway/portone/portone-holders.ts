import { z } from 'zod';
import { withoutSeparators } from '../../../../platform/banks.js';
import { GatewayClient } from '../gateway-client.js';
import { classify, verdicts } from '../outcomes.js';
import type { BankAccount, GatewayOptions, Outcome } from '../port.js';
import type { HolderLookup } from '../seller-port.js';
import { pathSegment } from '../wire.js';
import { portOneBank } from './portone-banks.js';
import { portOneError } from './portone-errors.js';

/** There is no error for an account that does not exist. That comes as a failure of the bank's API. */
const VERDICTS = verdicts({
  busy: [],
  refused: ['PLATFORM_NOT_ENABLED', 'PLATFORM_NOT_SUPPORTED_BANK', 'INVALID_REQUEST', 'FORBIDDEN'],
});

const reply = z.object({ holderName: z.string().min(1) }).transform(({ holderName }) => holderName);

/** Asks the bank through PortOne's platform API, which has a contract of its own. */
export class PortOneHolders implements HolderLookup {
  private readonly client: GatewayClient;

  constructor(apiSecret: string, options: GatewayOptions) {
    const protocol = { gateway: 'portone', authorization: `PortOne ${apiSecret}`, errorBody: portOneError };
    this.client = new GatewayClient(protocol, options);
  }

  async holderOf({ bank, number }: BankAccount): Promise<Outcome<string>> {
    const path = `/platform/bank-accounts/${pathSegment(portOneBank(bank))}/${withoutSeparators(number)}/holder`;
    const answer = await this.client.get({ lane: 'holder', operation: 'holder', gatewayOrderId: null, path, reply });
    return answer.kind === 'done' ? answer : classify(answer, VERDICTS);
  }

  close(): Promise<void> {
    return this.client.close();
  }
}
