import { Injectable } from '@nestjs/common';
import type { Sql } from '../../../platform/database/transaction.js';
import { groupBy } from '../../../platform/group-by.js';
import { sum } from '../../../platform/money.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { OrderFiles } from '../../checkout/index.js';
import { Disputes } from '../../dispute/index.js';
import {
  ACCOUNTS,
  entryFor,
  journalTotals,
  Ledger,
  LEDGER_LISTENER,
  Periods,
  registerFaults,
  unbalancedEntries,
  type BookedEvent,
} from '../../ledger/index.js';
import { ordersAfter, Stock, traitsOf } from '../../order/index.js';
import { frozenTopUps, holdingsAfter, type Holding } from '../../point/index.js';
import { saleFor, Sellers, SETTLEMENT_LISTENER, Settlements, type EscrowEvent } from '../../settlement/index.js';
import { GatewayPayouts } from '../deposits/gateway-payouts.js';
import { disputeContradictions } from './dispute-rules.js';
import { balancesOf, contradictionsIn, ORDER_ACCOUNTS, reservationContradictions } from './order-rules.js';
import { MAX_VIOLATIONS, type Violation } from './report.js';
import { checkSubledger, type Position, type Subledger } from './subledger.js';

const PAGE_SIZE = 1000;

/** Every check of the books. `sql` must be one snapshot, or live traffic would look like faults. */
@Injectable()
export class Checks {
  constructor(
    private readonly files: OrderFiles,
    private readonly disputes: Disputes,
    private readonly stock: Stock,
    private readonly sellers: Sellers,
    private readonly settlements: Settlements,
    private readonly gatewayPayouts: GatewayPayouts,
    private readonly ledger: Ledger,
    private readonly periods: Periods,
    private readonly outbox: Outbox,
  ) {}

  async *violations(sql: Sql): AsyncGenerator<Violation> {
    const unposted = (await this.outbox.undelivered<BookedEvent>(sql, LEDGER_LISTENER)).map(entryFor);
    // These have left escrow, and have reached neither the sellers' lines nor the ledger.
    const unaccrued = (await this.outbox.undelivered<EscrowEvent>(sql, SETTLEMENT_LISTENER)).map(saleFor).map(entryFor);

    yield* this.journal(sql);
    yield* checkSubledger(sql, this.orders(sql), [...unposted, ...unaccrued]);
    yield* checkSubledger(sql, buyers(sql), unposted);
    yield* checkSubledger(sql, this.sellersOwed(sql), unposted);
    for (const { id, sellerId } of await this.settlements.inconsistent(sql, MAX_VIOLATIONS)) {
      const message = `Seller ${sellerId}: statement ${id} does not agree with its lines or its payout.`;
      yield { check: 'statement', message, sellerId };
    }
    for (const { id, sellerId } of await this.settlements.inconsistentPayouts(sql, MAX_VIOLATIONS)) {
      const message = `Seller ${sellerId}: payout ${id} does not agree with its statements, its set-off or its transfer.`;
      yield { check: 'statement', message, sellerId };
    }
    for (const { sku, available } of await this.stock.oversold(sql, MAX_VIOLATIONS)) {
      yield { check: 'stock', message: `The stock of ${sku} is ${available}.`, sku };
    }
  }

  private async *journal(sql: Sql): AsyncGenerator<Violation> {
    for (const { id, ...subjects } of await unbalancedEntries(sql, MAX_VIOLATIONS)) {
      const named = Object.entries(subjects).filter(([, key]) => key !== null);
      const message = `Entry ${id} does not balance${named.map(([name, key]) => `, ${name} ${key}`).join('')}.`;
      yield { check: 'journal', message, ...(Object.fromEntries(named) as Partial<Violation>) };
    }
    const [added, kept] = [await journalTotals(sql), await this.ledger.totals(sql)];
    for (const message of await registerFaults(sql, added)) yield { check: 'journal', message };
    for (const month of await this.periods.changedSinceClosing(sql)) {
      yield { check: 'journal', message: `The books up to the end of ${month} have changed since it was closed.` };
    }
    for (const account of ACCOUNTS) {
      const [fromJournal, shown] = [added, kept].map((totals) => {
        const { debit = 0, credit = 0 } = totals.find((total) => total.account === account) ?? {};
        return `${debit} debit and ${credit} credit`;
      });
      if (fromJournal === shown) continue;
      yield {
        check: 'journal',
        message: `The trial balance shows ${shown} for ${account}, and the journal ${fromJournal}.`,
      };
    }
  }

  private orders(sql: Sql): Subledger {
    return {
      subject: 'orderNo',
      accounts: [...ORDER_ACCOUNTS],
      page: async (after) => {
        const orders = await ordersAfter(sql, after, PAGE_SIZE);
        if (orders.length === 0) return [];
        const orderNos = orders.map(({ orderNo }) => orderNo);
        const paidOut = await this.gatewayPayouts.paidFor(sql, orderNos);
        const disputes = groupBy(await this.disputes.ofOrders(sql, orderNos), ({ orderNo }) => orderNo);
        const frozen = await frozenTopUps(
          sql,
          orders.flatMap(({ kind, buyerId }) => (traitsOf({ kind }).fillsWallet ? buyerId : [])),
        );
        const reserved = groupBy(
          await this.stock.reservedFor(
            sql,
            orders.map(({ orderNo }) => orderNo),
          ),
          ({ orderNo }) => orderNo,
        );
        return (await this.files.completeAll(sql, orders)).map((file) => ({
          key: file.order.orderNo,
          balances: balancesOf(file, paidOut.get(file.order.orderNo) ?? 0),
          faults: [
            ...contradictionsIn(file, frozen),
            ...disputeContradictions(file, disputes.get(file.order.orderNo) ?? []),
            ...reservationContradictions(file.order, reserved.get(file.order.orderNo) ?? []),
          ].map((message) => ({ check: 'order', message })),
        }));
      },
    };
  }

  private sellersOwed(sql: Sql): Subledger {
    return {
      subject: 'sellerId',
      accounts: ['seller_payable', 'seller_adjustments', 'withholding_payable'],
      page: async (after) => {
        const ids = (await this.sellers.after(sql, after, PAGE_SIZE)).map(({ id }) => id);
        const owed = await this.settlements.balances(sql, ids);
        const totals = await this.settlements.totals(sql, ids);
        return ids.map((key) => {
          const { adjusted = 0, withheld = 0 } = totals.get(key) ?? {};
          const payable = owed.get(key)?.payable ?? 0;
          const balances = { seller_payable: -payable, seller_adjustments: adjusted, withholding_payable: -withheld };
          return { key, balances, faults: [] };
        });
      },
    };
  }
}

function buyers(sql: Sql): Subledger {
  return {
    subject: 'buyerId',
    accounts: ['points_outstanding', 'wallet_outstanding', 'buyer_receivable'],
    page: async (after) => {
      const byBuyer = groupBy(await holdingsAfter(sql, after, PAGE_SIZE), (holding) => holding.buyerId);
      return [...byBuyer].map(([key, holdings]) => {
        const held = (kind: Holding['kind']): number =>
          sum(holdings, (holding) => (holding.kind === kind ? holding.balance + holding.reserved : 0));
        const balances = {
          points_outstanding: -held('POINTS'),
          wallet_outstanding: -held('WALLET'),
          buyer_receivable: sum(holdings, ({ debt }) => debt),
        };
        return { key, balances, faults: holdings.flatMap(faultsOf) };
      });
    },
  };
}

function faultsOf({ kind, balance, reserved, debt, inLots, inHistory }: Holding): Position['faults'] {
  const messages = [
    Math.min(balance, reserved, debt) < 0 && `the ${kind} account is negative`,
    balance !== inLots && `the ${kind} balance is ${balance}, but its lots hold ${inLots}`,
    balance + reserved - debt !== inHistory &&
      `the ${kind} history adds up to ${inHistory}, not ${balance + reserved - debt}`,
  ];
  return messages.flatMap((message) => (message ? [{ check: 'balance', message }] : []));
}
