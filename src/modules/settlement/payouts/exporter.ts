import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { Refusal } from '../../../platform/errors.js';
import { groupBy } from '../../../platform/group-by.js';
import { newId } from '../../../platform/ids.js';
import { sum } from '../../../platform/money.js';
import { Accruals } from '../accruals.js';
import type { StoredAccount } from '../bank-account.js';
import type { Seller } from '../sellers.js';
import { Settlements } from '../settlements.js';
import { balanceLine, UNPAID, type Statement } from '../statement.js';
import { payoutFiles, payouts, sellers, settlementLines, settlements } from '../tables.js';
import type { Allowance, PayoutChannel } from './channels.js';
import type { Payout, PayoutFile } from './payouts.js';
import { NO_WITHHOLDING, withholdingOn, type Withholding } from './withholding.js';

/** Banks cap a bulk transfer at a few thousand rows. What does not fit goes into the next file. */
export const MAX_ROWS_PER_FILE = 2000;

const reason = z.enum([
  'ON_HOLD',
  'NO_ACCOUNT',
  'ACCOUNT_UNCONFIRMED',
  'NOTHING_OWED',
  'NOT_REGISTERED',
  'NOT_VERIFIED',
  'OVER_LIMIT',
  'FILE_FULL',
]);
type Reason = z.output<typeof reason>;

export const omissionsView = z.object({
  leftOut: z
    .array(z.object({ sellerId: z.string(), reason }))
    .describe('Sellers who have a statement due and are not in the file. `NOTHING_OWED`: refunds took all of it back.'),
  withoutAccount: z.array(z.string()).describe('Those left out as `NO_ACCOUNT`.'),
  indebted: z.array(z.string()).describe('Those left out as `NOTHING_OWED`.'),
});
type Omissions = z.output<typeof omissionsView>;

type DueStatement = Pick<Statement, 'id' | 'sellerId' | 'netAmount'>;

interface Claim {
  seller: Seller;
  statements: DueStatement[];
  /** All that the seller has earned and not lost to refunds, settled or not, less what is paid or in open payouts. */
  owed: number;
}

type Transfer = Pick<Payout, 'sellerId' | 'sellerName' | 'settlementId' | 'settlementIds' | 'amount' | 'setOffAmount'> &
  Withholding & {
    account: StoredAccount;
  };

/** Makes a batch, with one payout for each seller. */
@Injectable()
export class Exporter {
  constructor(
    private readonly settlements: Settlements,
    private readonly accruals: Accruals,
    private readonly clock: Clock,
  ) {}

  /** `refunding` is what pending refunds would take from each seller. */
  async export(
    tx: Transaction,
    channel: PayoutChannel,
    date: string,
    createdBy: string,
    refunding: Map<string, number>,
  ): Promise<PayoutFile & Omissions> {
    const transfers: Transfer[] = [];
    const leftOut: Omissions['leftOut'] = [];
    const claims = await this.lockClaims(tx, date);
    if (claims.length === 0) throw nothingToPay(date, []);
    const allowanceOf = await channel.allowances(
      tx,
      claims.map(({ seller }) => seller.id),
    );
    for (const claim of claims) {
      const owed = claim.owed - (refunding.get(claim.seller.id) ?? 0);
      const transfer = transferWithin(allowanceOf(claim.seller), { ...claim, owed });
      if (typeof transfer === 'string') leftOut.push({ sellerId: claim.seller.id, reason: transfer });
      else if (transfers.length < MAX_ROWS_PER_FILE) transfers.push(transfer);
      else leftOut.push({ sellerId: claim.seller.id, reason: 'FILE_FULL' });
    }
    if (transfers.length === 0) throw nothingToPay(date, leftOut);

    const amount = sum(transfers, (transfer) => transfer.amount);
    const file = {
      id: newId(),
      provider: channel.name,
      date,
      payoutCount: transfers.length,
      amount,
      createdBy,
      createdAt: this.clock.now(),
    };
    store(tx, file, transfers);
    return { ...file, ...omissions(leftOut) };
  }

  private async lockClaims(tx: Transaction, date: string): Promise<Claim[]> {
    const due = 'FROM settlements WHERE status IN (?) AND payoutDate <= ?';
    const found = await tx.query(settlements.pick('sellerId'), `SELECT DISTINCT sellerId ${due}`, [UNPAID, date]);
    const ids = found.map(({ sellerId }) => sellerId);
    if (ids.length === 0) return [];
    // Another export, a settlement run or a change of account waits here, so all else is read after this lock.
    const locked = await tx.lock(sellers, { id: { in: ids } }, { orderBy: ['id'] });
    const rows = await tx.query(
      settlements.pick('id', 'sellerId', 'netAmount'),
      `SELECT id, sellerId, netAmount ${due} ORDER BY id`,
      [UNPAID, date],
    );
    const statementsOf = groupBy(rows, ({ sellerId }) => sellerId);
    // A refund counts from its commit, even while its event is stuck on the way here.
    const balances = await this.settlements.balances(tx, ids, await this.accruals.awaited(tx));
    return locked.flatMap((seller) => {
      const statements = statementsOf.get(seller.id);
      const { payable = 0, inTransit = 0 } = balances.get(seller.id) ?? {};
      return statements ? [{ seller, statements, owed: payable - inTransit }] : [];
    });
  }
}

/** Past the allowance, the newest statements wait for a later batch. */
function transferWithin(allowance: Allowance, claim: Claim): Transfer | Reason {
  for (let count = claim.statements.length; count > 0; count--) {
    const transfer = transferFor({ ...claim, statements: claim.statements.slice(0, count) });
    if (typeof transfer === 'string') return transfer;
    if (typeof allowance === 'string') return allowance;
    if (transfer.amount <= allowance) return transfer;
  }
  return 'OVER_LIMIT';
}

/** The lesser of what is due and what is owed, less tax, or why there is no transfer. */
function transferFor({ seller, statements, owed }: Claim): Transfer | Reason {
  const { id: sellerId, name: sellerName, account } = seller;
  if (seller.heldAt) return 'ON_HOLD';
  if (!account) return 'NO_ACCOUNT';
  if (seller.unconfirmedAccounts > 0) return 'ACCOUNT_UNCONFIRMED';
  if (owed <= 0) return 'NOTHING_OWED';
  const due = sum(statements, ({ netAmount }) => netAmount);
  const gross = Math.min(due, owed);
  const tax = seller.withholdIncomeTax ? withholdingOn(gross) : NO_WITHHOLDING;
  const amount = gross - tax.incomeTax - tax.localTax;
  const settlementIds = statements.map(({ id }) => id);
  return {
    sellerId,
    sellerName,
    account,
    settlementId: settlementIds[0] ?? '',
    settlementIds,
    amount,
    ...tax,
    setOffAmount: due - gross,
  };
}

function store(tx: Transaction, file: PayoutFile, transfers: Transfer[]): void {
  const made = transfers.map((transfer): Payout => ({
    id: newId(),
    fileId: file.id,
    provider: file.provider,
    ...transfer,
    status: 'EXPORTED',
    exportedAt: file.createdAt,
    paidAt: null,
    returnedAt: null,
    returnReason: null,
  }));
  tx.insert(payoutFiles, [file]);
  tx.insert(payouts, made);
  for (const { id, settlementIds } of made) {
    tx.update(settlements, { status: 'EXPORTED', payoutId: id }, { id: { in: settlementIds } });
  }
  // The refunds behind a set-off have yet to be deducted in a statement. This line gives it back in the same place.
  const setOffs = made
    .filter(({ setOffAmount }) => setOffAmount > 0)
    .map(({ id: sourceId, sellerId, setOffAmount: amount }) =>
      balanceLine('SET_OFF', { sourceId, sellerId, amount, occurredAt: file.createdAt }),
    );
  tx.insert(settlementLines, setOffs);
}

function omissions(leftOut: Omissions['leftOut']): Omissions {
  const those = (reason: Reason): string[] => leftOut.filter((one) => one.reason === reason).map((one) => one.sellerId);
  return { leftOut, withoutAccount: those('NO_ACCOUNT'), indebted: those('NOTHING_OWED') };
}

function nothingToPay(date: string, leftOut: Omissions['leftOut']): Refusal {
  const counts = [...groupBy(leftOut, (one) => one.reason)].map(
    ([reason, sellers]) => ` Sellers left out as ${reason}: ${sellers.length}.`,
  );
  const message = `No statement can be paid out by ${date}.${counts.join('')}`;
  return new Refusal('conflict', 'NOTHING_TO_PAY', message, omissions(leftOut));
}
