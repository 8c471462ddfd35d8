import { Injectable } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../platform/database/database.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { conflict, invariant } from '../../platform/errors.js';
import { positiveWon } from '../../platform/money.js';
import { instant, text } from '../../platform/schemas.js';
import { seoulDay } from '../../platform/seoul.js';
import { OrderFiles, undisputedAmountOf, type OrderFile } from '../checkout/index.js';
import { Disputes } from './disputes.js';
import { earlierCancelFor } from './earlier-cancel.js';
import type { Dispute } from './tables.js';
import { toDisputeView, type DisputeView } from './view.js';

export const openRequest = z.strictObject({
  orderNo: text(64),
  amount: positiveWon.describe("Of the gateway's share."),
  reason: text(500),
  gatewayReference: text(200).optional().describe("The case's number at the gateway or the card's issuer."),
  respondBy: z
    .union([instant, z.iso.date()])
    .optional()
    .describe('When the evidence is due. A date means the end of that day in Seoul.'),
});
export type OpenRequest = z.output<typeof openRequest>;

export const amendRequest = openRequest.omit({ orderNo: true }).partial();
export type AmendRequest = z.output<typeof amendRequest>;

export class OpenDispute extends Command<DisputeView> {
  constructor(
    readonly request: OpenRequest,
    readonly operator: string,
  ) {
    super();
  }
}

@CommandHandler(OpenDispute)
export class OpenDisputeHandler implements ICommandHandler<OpenDispute> {
  constructor(
    private readonly db: Database,
    private readonly files: OrderFiles,
    private readonly disputes: Disputes,
  ) {}

  execute({ request, operator: openedBy }: OpenDispute): Promise<DisputeView> {
    const { orderNo, amount, reason, gatewayReference = null } = request;
    return this.db.transaction(async (tx) => {
      const file = await this.files.lock(tx, orderNo);
      const all = await this.disputes.lockAll(tx, file);
      checkReference(all, gatewayReference);
      checkAmount(file, all, amount, 0);
      const respondBy = deadlineOf(request.respondBy);
      const details = { amount, reason, gatewayReference, respondBy, openedBy };
      return toDisputeView(await this.disputes.open(tx, file, details));
    });
  }
}

/** A gateway reports neither the amount nor the deadline, so an operator adds them from its letter. */
export class AmendDispute extends Command<DisputeView> {
  constructor(
    readonly id: string,
    readonly request: AmendRequest,
  ) {
    super();
  }
}

@Injectable()
export class DisputeAmendments {
  constructor(
    private readonly files: OrderFiles,
    private readonly disputes: Disputes,
  ) {}

  /** A lower amount lets money go out to sellers, so it must have been `approved` by a second operator. */
  async amend(
    tx: Transaction,
    id: string,
    request: AmendRequest,
    { approved }: { approved: boolean },
  ): Promise<Dispute> {
    const file = await this.files.lock(tx, (await this.disputes.get(tx, id)).orderNo);
    const all = await this.disputes.lockAll(tx, file);
    const dispute = all.find((one) => one.id === id);
    invariant(dispute, 'a dispute stays with its order');
    if (dispute.status !== 'OPEN') throw conflict('DISPUTE_CLOSED', `This dispute is ${dispute.status}.`);

    const { amount = dispute.amount, reason = dispute.reason, gatewayReference = dispute.gatewayReference } = request;
    if (amount < dispute.amount && !approved) {
      throw conflict('APPROVAL_REQUIRED', 'Lowering the amount takes two operators. Ask with POST /disputes/ID/lower.');
    }
    const others = all.filter((one) => one !== dispute);
    checkReference(others, gatewayReference);
    checkAmount(file, others, amount, dispute.amount);
    const respondBy = deadlineOf(request.respondBy) ?? dispute.respondBy;
    await this.disputes.change(tx, file, dispute, { amount, reason, gatewayReference, respondBy });
    return dispute;
  }
}

@CommandHandler(AmendDispute)
export class AmendDisputeHandler implements ICommandHandler<AmendDispute> {
  constructor(
    private readonly db: Database,
    private readonly amendments: DisputeAmendments,
  ) {}

  async execute({ id, request }: AmendDispute): Promise<DisputeView> {
    return toDisputeView(
      await this.db.transaction((tx) => this.amendments.amend(tx, id, request, { approved: false })),
    );
  }
}

function checkReference(others: Dispute[], reference: string | null): void {
  if (reference === null || !others.some(({ gatewayReference }) => gatewayReference === reference)) return;
  throw conflict('DISPUTE_EXISTS', 'The order has a dispute with this reference already.');
}

/** `own` is what the dispute itself counts for so far. */
function checkAmount(file: OrderFile, others: Dispute[], amount: number, own: number): void {
  const most = undisputedAmountOf(file) + own;
  if (amount <= most) return;
  const isOpenAlready = others.some((one) => one.status === 'OPEN' && one.amount === amount);
  if (!isOpenAlready && earlierCancelFor(file, others, amount)) return;
  throw conflict('DISPUTE_EXCEEDS_BALANCE', `Only ${most} won of this charge is neither refunded nor disputed.`);
}

function deadlineOf(given: string | undefined): Date | null {
  if (given === undefined) return null;
  return given.includes('T') ? new Date(given) : new Date(seoulDay(given).until.getTime() - 1000);
}
