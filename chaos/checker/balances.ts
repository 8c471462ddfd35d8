/** What many orders share: buyers' points and wallets, stock, and what sellers are owed. */
import { sellersPart } from './books.js';
import { floorShare, kept, priceOf, total, type Dossier, type Evidence, type Findings } from './evidence.js';

class Tally extends Map<string, number> {
  add(key: string, amount: number): void {
    this.set(key, (this.get(key) ?? 0) + amount);
  }

  compare(rule: string, expected: Tally, findings: Findings): void {
    for (const key of new Set([...this.keys(), ...expected.keys()])) {
      const [subject, what] = key.split('\n') as [string, string?];
      findings.equal(rule, subject, what ?? 'the total', this.get(key) ?? 0, expected.get(key) ?? 0);
    }
  }
}

/** A released line earns on the part of its goods that money pays for, as the order stands after all its refunds. */
function earnedOn(order: Dossier): number {
  const money = kept(order, 'walletAmount') + kept(order, 'gatewayAmount');
  return total(order.holds, ({ status, lineNo, earnBps }) => {
    if (status !== 'RELEASED') return 0;
    const line = order.row.items[lineNo - 1];
    const goods = priceOf(line) - line.refundedAmount - line.keptAmount;
    return floorShare(floorShare(goods, money, money + kept(order, 'pointAmount')), earnBps, 10_000);
  });
}

export function checkBalances({ history, orders, balances, accountTotals }: Evidence, findings: Findings): void {
  const [actual, expected] = [new Tally(), new Tally()];
  for (const { action, buyerId, body, finals } of history.calls) {
    if (action === 'grant' && finals[0]?.status === 201) expected.add(`${buyerId}\nPOINTS`, body.amount);
  }
  for (const order of orders.values()) {
    const { buyerId, kind } = order.row;
    expected.add(`${buyerId}\nPOINTS`, earnedOn(order) - kept(order, 'pointAmount'));
    expected.add(`${buyerId}\nWALLET`, kind === 'TOP_UP' ? kept(order, 'gatewayAmount') : -kept(order, 'walletAmount'));
  }
  const [booked, outstanding] = [new Tally(), new Tally()];
  for (const { buyerId, kind, balance, debt, reserved, expected: underWay } of balances) {
    actual.add(`${buyerId}\n${kind}`, balance - debt);
    findings.equal('balance', buyerId, `what is reserved of ${kind}`, reserved + underWay, 0);
    outstanding.add(`${kind.toLowerCase()}_outstanding`, -balance);
    outstanding.add('buyer_receivable', debt);
  }
  actual.compare('balance', expected, findings);
  for (const { account, amount } of accountTotals) if (/outstanding|buyer/.test(account)) booked.add(account, amount);
  booked.compare('ledger', outstanding, findings);
}

export function checkStock({ history, orders, stock }: Evidence, findings: Findings): void {
  const [actual, expected] = [new Tally(), new Tally(history.stock)];
  for (const { sku, available } of stock) actual.add(sku, available);
  for (const { row, accepted, refunded } of orders.values()) {
    if (!accepted) continue;
    const returned = refunded.flatMap((refund) => refund.items);
    for (const { sku, lineNo, quantity } of row.items) {
      const back = total(returned, (item) => (item.lineNo === lineNo ? item.quantity : 0));
      if (expected.has(sku)) expected.add(sku, back - quantity);
    }
  }
  actual.compare('stock', expected, findings);
}

/** Each released won is in one statement, or waits for the next. */
export function checkSellers({ orders, statements, unsettled, payouts }: Evidence, findings: Findings): void {
  const [actual, expected] = [new Tally(), new Tally()];
  for (const hold of [...orders.values()].flatMap((order) => order.holds)) {
    if (hold.status === 'RELEASED' && hold.sellerId !== null) expected.add(hold.sellerId, sellersPart(hold));
  }
  // A negative statement pays nothing, and comes back as a line.
  for (const { sellerId, netAmount } of statements) actual.add(sellerId, Math.max(netAmount, 0));
  for (const line of unsettled) actual.add(line.sellerId, line.amount - line.feeAmount - line.feeVatAmount);
  // What a payout kept back has come back as a line too.
  for (const { sellerId, status, setOffAmount } of payouts)
    actual.add(sellerId, status === 'RETURNED' ? 0 : -setOffAmount);
  actual.compare('seller', expected, findings);
}

/** The payout service has made each payout that the books call paid, once, and no other. */
export function checkPayouts({ payouts, transfers }: Evidence, findings: Findings): void {
  const [actual, expected] = [new Tally(), new Tally()];
  for (const { refPayoutId, status, amount } of transfers) actual.add(refPayoutId, status === 'FAILED' ? 0 : amount);
  for (const { id, status, provider, amount } of payouts)
    if (provider !== 'file' && status === 'PAID') expected.add(id, amount);
  actual.compare('payout', expected, findings);
}
