import type { IncomingHttpHeaders } from 'node:http';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { Refusal } from '../../../platform/errors.js';
import { Log } from '../../../platform/log.js';
import { BillingMethods, Gateways, type GatewayName } from '../../payment/index.js';
import { Hints } from '../pay/hints.js';

/** The same for every order, known or not: the caller is anonymous. */
export const acknowledgement = z.object({ received: z.literal(true) });
export type Acknowledgement = z.output<typeof acknowledgement>;

export class ReceiveWebhook extends Command<Acknowledgement> {
  constructor(
    readonly gateway: GatewayName,
    readonly rawBody: Buffer,
    readonly headers: IncomingHttpHeaders,
  ) {
    super();
  }
}

@CommandHandler(ReceiveWebhook)
export class ReceiveWebhookHandler implements ICommandHandler<ReceiveWebhook> {
  constructor(
    private readonly db: Database,
    private readonly gateways: Gateways,
    private readonly billingMethods: BillingMethods,
    private readonly hints: Hints,
    private readonly log: Log,
  ) {}

  async execute({ gateway: name, rawBody, headers }: ReceiveWebhook): Promise<Acknowledgement> {
    const gateway = this.gateways.find(name);
    const reading = gateway?.readWebhook(rawBody, headers) ?? { kind: 'ignored', reason: 'The gateway is not set up' };
    if (reading.kind === 'key_deleted') {
      await this.db.transaction((tx) => this.billingMethods.flagByKey(tx, name, reading.billingKey));
      this.log.info('webhook received', { gateway: name, eventType: reading.kind });
      return { received: true };
    }
    if (!gateway || reading.kind !== 'hint') {
      this.log.info(`webhook ${reading.kind}`, { gateway: name, reason: 'reason' in reading ? reading.reason : null });
      // Not 200: if our secret is the wrong one, the gateway's resends give an operator time to correct it.
      if (reading.kind === 'forged') throw new Refusal('unauthenticated', 'INVALID_SIGNATURE', reading.reason);
      return { received: true };
    }

    const { ref, eventType } = reading;
    const result = await this.hints.receive(gateway, ref, eventType);
    this.log.info('webhook received', { gateway: name, ...ref, eventType, result });
    if (result === 'lookup_failed') {
      throw new Refusal('unavailable', 'GATEWAY_UNAVAILABLE', 'The payment could not be looked up. Send this again.');
    }
    return { received: true };
  }
}
