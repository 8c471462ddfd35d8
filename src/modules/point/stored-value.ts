import { Injectable } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { conflict, invariant } from '../../platform/errors.js';
import { DAY_MS } from '../../platform/seoul.js';
import { Settings } from '../../platform/settings.js';
import { expiryOf, type Account } from './account.js';
import { Accounts } from './accounts.js';
import { KINDS, readBalances, roomUnder, spendable, type Balance, type Kind } from './balances.js';
import { lockAhead } from './locked-ahead.js';
import { splitParts } from './parts.js';
import { addReservation, lockReservations, updateReservation } from './reservation.js';
import type { Reservation } from './tables.js';

export interface Claim {
  buyerId: string;
  /** The id of the payment or refund. Each step applies once under it. */
  operationId: string;
  orderNo: string;
}

export type Shortfall = 'INSUFFICIENT_POINTS' | 'INSUFFICIENT_WALLET' | 'WALLET_CAP_EXCEEDED';

/** What a payment takes from each balance, and adds to the wallet. */
interface Needs {
  points: number;
  wallet: number;
  topUp: number;
}

/** What other modules do with a buyer's points and wallet. Every change locks the buyer's accounts by itself. */
@Injectable()
export class StoredValue {
  constructor(
    private readonly accounts: Accounts,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  /** For checkouts that share a transaction. Waits for nobody, and returns the buyers whose accounts it holds. */
  lockAhead(tx: Transaction, buyerIds: string[], paymentIds: string[]): Promise<Set<string>> {
    return lockAhead(tx, buyerIds, paymentIds);
  }

  /** Sets value aside for a new payment, or room under the cap for a top-up. On a shortfall nothing has changed. */
  async reserve(tx: Transaction, claim: Claim & Needs): Promise<Shortfall | null> {
    const { buyerId, operationId, points, wallet, topUp } = claim;
    if (points === 0 && wallet === 0 && topUp === 0) return null;
    invariant(wallet === 0 || topUp === 0, 'a top-up is not paid from the wallet');

    return this.accounts.change(tx, claim, async (accounts) => {
      const shortfall = this.shortfallIn({ POINTS: accounts.POINTS.opening, WALLET: accounts.WALLET.opening }, claim);
      if (shortfall) return shortfall;

      const owner = { buyerId, operationId, paymentId: null };
      for (const [kind, amount] of amountsOf(claim)) {
        const parts = await accounts[kind].draw(amount);
        accounts[kind].totals.reserved += amount;
        addReservation(tx, { ...owner, kind, purpose: 'SPEND', amount, parts });
      }
      if (topUp > 0) {
        accounts.WALLET.totals.expected += topUp;
        addReservation(tx, { ...owner, kind: 'WALLET', purpose: 'TOP_UP', amount: topUp, parts: [] });
      }
      return null;
    });
  }

  /** What `reserve` would say at this moment. `sql` must be a snapshot. */
  async shortfallOf(sql: Sql, buyerId: string, needs: Needs): Promise<Shortfall | null> {
    return this.shortfallIn(await readBalances(sql, buyerId, this.clock.now()), needs);
  }

  private shortfallIn({ POINTS, WALLET }: Record<Kind, Balance>, { points, wallet, topUp }: Needs): Shortfall | null {
    if (points > spendable(POINTS)) return 'INSUFFICIENT_POINTS';
    if (wallet > spendable(WALLET)) return 'INSUFFICIENT_WALLET';
    return topUp > roomUnder(this.settings.WALLET_CAP, WALLET) ? 'WALLET_CAP_EXCEEDED' : null;
  }

  /** Makes a reservation final: what was set aside is gone, and a top-up becomes a lot of its own, `frozen` if under review. */
  settle(tx: Transaction, claim: Claim, { frozen } = { frozen: false }): Promise<void> {
    return this.advance(tx, claim, 'RESERVED', async (account, reservation) => {
      const { operationId, purpose, amount, paymentId, round } = reservation;
      if (purpose === 'TOP_UP') {
        account.totals.expected -= amount;
        const firstDepositsLot = round > 0 ? await account.lotOf(operationId) : null;
        if (firstDepositsLot) await account.putBack([{ lotId: firstDepositsLot.id, amount }], { frozen });
        else account.addLot(operationId, amount, { frozen });
        account.record('TOPPED_UP', operationId, amount, { round });
      } else {
        account.totals.reserved -= amount;
        account.record(purpose === 'SPEND' ? 'SPENT' : 'TOP_UP_REFUNDED', operationId, -amount, { round });
        if (paymentId) await lowerTopUp(tx, account, paymentId, amount);
      }
      return { status: 'SETTLED' };
    });
  }

  /** Lets an unsettled reservation go, if there is one. The operation may reserve again. */
  release(tx: Transaction, claim: Claim): Promise<void> {
    return this.advance(tx, claim, 'RESERVED', async (account, { purpose, amount, parts, paymentId }) => {
      account.totals[purpose === 'TOP_UP' ? 'expected' : 'reserved'] -= amount;
      const topUp = paymentId === null ? null : await account.lotOf(paymentId);
      await account.putBack(parts, { frozen: topUp?.frozen ?? false });
      return { status: 'RELEASED' };
    });
  }

  /** A bank reversed the deposit: what has not been refunded is reserved again, or taken back and expected again. */
  unsettle(tx: Transaction, claim: Claim): Promise<void> {
    return this.advance(tx, claim, 'SETTLED', async (account, { operationId, purpose, amount, round }) => {
      if (purpose === 'TOP_UP') {
        await account.takeBack(operationId, amount);
        account.totals.expected += amount;
      } else {
        account.totals.reserved += amount;
      }
      account.record('REVERSED', operationId, purpose === 'TOP_UP' ? -amount : amount, { round });
      return { status: 'RESERVED', round: round + 1 };
    });
  }

  /** A refund returns value to the lots that the payment drew on, the latest to expire first. No cap stops it. */
  async restore(tx: Transaction, claim: Claim & { paymentId: string; points: number; wallet: number }): Promise<void> {
    if (claim.points === 0 && claim.wallet === 0) return;
    const reservations = await lockReservations(tx, { buyerId: claim.buyerId, operationId: claim.paymentId });
    await this.accounts.change(tx, claim, async (accounts) => {
      for (const [kind, amount] of amountsOf(claim)) {
        if (await accounts[kind].hasApplied('RESTORED', claim.operationId)) continue;
        const spent = reservations.find((found) => found.kind === kind && found.purpose === 'SPEND');
        invariant(spent?.status === 'SETTLED' && spent.amount >= amount, 'a refund restores only what was spent');
        const { taken: staysSpent, left: restored } = splitParts(spent.parts, spent.amount - amount);
        const ids = { paymentId: claim.paymentId, refundId: claim.operationId };
        const expiresAt = await accounts[kind].restore(restored, ids, this.settings.POINT_REFUND_GRACE_DAYS);
        accounts[kind].record('RESTORED', claim.operationId, amount, { expiresAt });
        updateReservation(tx, spent, { amount: spent.amount - amount, parts: staysSpent });
      }
    });
  }

  /** Refuses a top-up before the buyer goes to the gateway. It holds no room: `reserve` decides. */
  async checkTopUp(sql: Sql, buyerId: string, amount: number): Promise<void> {
    if (amount === 0) return;
    const cap = this.settings.WALLET_CAP;
    const room = roomUnder(cap, (await readBalances(sql, buyerId, this.clock.now())).WALLET);
    if (amount > room) {
      throw conflict('WALLET_CAP_EXCEEDED', `A wallet holds at most ${cap} won, and this one has room for ${room}.`);
    }
  }

  /** What is left of a disputed top-up cannot be spent. */
  freezeTopUp(tx: Transaction, claim: Claim): Promise<void> {
    return this.accounts.change(tx, claim, async ({ WALLET }) => {
      const lot = await WALLET.lotOf(claim.operationId);
      if (lot) WALLET.freeze(lot);
    });
  }

  /** The top-up's fraud review or dispute has ended. */
  unfreezeTopUp(tx: Transaction, claim: Claim): Promise<void> {
    return this.accounts.change(tx, claim, async ({ WALLET }) => {
      const lot = await WALLET.lotOf(claim.operationId);
      if (lot?.frozen) WALLET.unfreeze(lot);
    });
  }

  /** What is left of a top-up, neither spent nor reserved. */
  unspentTopUp(tx: Transaction, { buyerId, paymentId }: { buyerId: string; paymentId: string }): Promise<number> {
    return this.accounts.change(tx, { buyerId }, async ({ WALLET }) => (await WALLET.lotOf(paymentId))?.remaining ?? 0);
  }

  /** Sets part of a top-up aside for its refund. False, with nothing changed, if that much is not unspent. */
  async reserveTopUpRefund(tx: Transaction, claim: Claim & { paymentId: string; amount: number }): Promise<boolean> {
    const { buyerId, operationId, paymentId, amount } = claim;
    if (amount === 0) return true;
    const earlier = await lockReservations(tx, claim);
    if (earlier.some(({ status }) => status !== 'RELEASED')) return true;

    return this.accounts.change(tx, claim, async ({ WALLET }) => {
      const lot = await WALLET.lotOf(paymentId);
      if (!lot || lot.remaining < amount) return false;
      const parts = WALLET.drawFrom(lot, amount);
      WALLET.totals.reserved += amount;
      const purpose = 'TOP_UP_REFUND';
      addReservation(tx, { buyerId, operationId, kind: 'WALLET', purpose, amount, parts, paymentId }, earlier);
      return true;
    });
  }

  /** The top-up was canceled in the gateway's console, where nobody asked whether it was spent. */
  async takeBackTopUp(tx: Transaction, claim: Claim & { paymentId: string; amount: number }): Promise<void> {
    const { operationId, paymentId, amount } = claim;
    if (amount === 0) return;
    await this.accounts.change(tx, claim, async ({ WALLET }) => {
      if (await WALLET.hasApplied('TOP_UP_REFUNDED', operationId)) return;
      await WALLET.takeBack(paymentId, amount);
      WALLET.record('TOP_UP_REFUNDED', operationId, -amount);
      await lowerTopUp(tx, WALLET, paymentId, amount);
    });
  }

  /** Undoes `takeBackTopUp`, for a lost dispute that was won after all. */
  putBackTopUp(tx: Transaction, claim: Claim & { paymentId: string; amount: number }): Promise<void> {
    const { operationId, paymentId, amount } = claim;
    return this.accounts.change(tx, claim, async ({ WALLET }) => {
      const lot = await WALLET.lotOf(paymentId);
      invariant(lot, 'a top-up has a lot');
      await WALLET.putBack([{ lotId: lot.id, amount }], { frozen: lot.frozen });
      WALLET.record('TOPPED_UP', operationId, amount);
      await lowerTopUp(tx, WALLET, paymentId, -amount);
    });
  }

  async earn(tx: Transaction, claim: Claim & { amount: number }): Promise<void> {
    await this.correctEarned(tx, { ...claim, earnedBy: claim.operationId });
  }

  /** Changes by a signed amount the points that the operation `earnedBy` has earned. They share one lot and its expiry. */
  async correctEarned(tx: Transaction, claim: Claim & { earnedBy: string; amount: number }): Promise<void> {
    const { operationId, earnedBy, amount } = claim;
    if (amount === 0) return;
    await this.accounts.change(tx, claim, async ({ POINTS }) => {
      if (await POINTS.hasApplied(amount > 0 ? 'EARNED' : 'TAKEN_BACK', operationId)) return;
      if (amount < 0) {
        POINTS.record('TAKEN_BACK', operationId, -(await POINTS.takeBack(earnedBy, -amount)));
        return;
      }
      const days = this.settings.POINT_EARN_TTL_DAYS;
      const lot = operationId === earnedBy ? null : await POINTS.lotOf(earnedBy);
      const expiresAt = lot ? expiryOf(lot) : days > 0 ? this.clock.after(days * DAY_MS) : null;
      if (lot) await POINTS.putBack([{ lotId: lot.id, amount }]);
      else POINTS.addLot(earnedBy, amount, { expiresAt });
      POINTS.record('EARNED', operationId, amount, { expiresAt });
    });
  }

  /** An operator's approved correction, by a signed amount. What it adds never expires. */
  async adjust(
    tx: Transaction,
    adjustment: { buyerId: string; operationId: string; kind: Kind; amount: number; reason: string },
  ): Promise<void> {
    const { buyerId, operationId, kind, amount, reason } = adjustment;
    if (amount === 0) return;
    await this.accounts.change(tx, { buyerId }, async ({ [kind]: account }) => {
      if (await account.hasApplied('ADJUSTED', operationId)) return;
      const balance = spendable(account.opening);
      if (balance + amount < 0) {
        throw conflict(`INSUFFICIENT_${kind}`, `The balance is ${balance}, so ${-amount} cannot be taken from it.`);
      }
      if (amount > 0) account.addLot(operationId, amount);
      else await account.draw(-amount);
      account.record('ADJUSTED', operationId, amount, { reason });
    });
  }

  /** Moves on those of the operation's reservations that are in the status `from`. */
  private async advance(
    tx: Transaction,
    claim: Claim,
    from: Reservation['status'],
    step: (account: Account, reservation: Reservation) => Partial<Reservation> | Promise<Partial<Reservation>>,
  ): Promise<void> {
    const reservations = (await lockReservations(tx, claim)).filter(({ status }) => status === from);
    if (reservations.length === 0) return;
    await this.accounts.change(tx, claim, async (accounts) => {
      for (const reservation of reservations) {
        updateReservation(tx, reservation, await step(accounts[reservation.kind], reservation));
      }
    });
  }
}

function amountsOf({ points, wallet }: { points: number; wallet: number }): (readonly [Kind, number])[] {
  return KINDS.map((kind) => [kind, kind === 'POINTS' ? points : wallet] as const).filter(([, amount]) => amount > 0);
}

/** Notes that part of a top-up was refunded, so that a reversed deposit takes back only the rest. */
async function lowerTopUp(tx: Transaction, wallet: Account, paymentId: string, amount: number): Promise<void> {
  const reservations = await lockReservations(tx, { buyerId: wallet.buyerId, operationId: paymentId });
  const topUp = reservations.find(({ purpose }) => purpose === 'TOP_UP');
  invariant(topUp && topUp.amount >= amount, 'no more of a top-up is refunded than was credited');
  if (topUp.status === 'RESERVED') wallet.totals.expected -= amount;
  updateReservation(tx, topUp, { amount: topUp.amount - amount });
}
