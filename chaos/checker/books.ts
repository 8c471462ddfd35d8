/** One order's records against the gateway's and the ledger's. */
import { floorShare, kept, total, type Dossier, type Findings } from './evidence.js';

/** A compensation that has run out of tries is listed for an operator, and its money is still at the gateway. */
function owedBack({ refunds }: Dossier): number {
  return total(refunds, ({ cause, status, amount }) => (cause === 'COMPENSATION' && status === 'FAILED' ? amount : 0));
}

/** The fee is `floor(amount × feeBps / 10000)`, and its VAT a tenth of that, rounded down. */
export function sellersPart({ amount, feeBps }: { amount: number; feeBps: number }): number {
  const fee = floorShare(amount, feeBps, 10_000);
  return amount - fee - floorShare(fee, 1, 10);
}

export function checkFinished({ row, payments, refunds }: Dossier, findings: Findings): void {
  for (const { status } of [row, ...payments, ...refunds]) {
    if (/PENDING|PROGRESS|UNKNOWN|WAITING/.test(status)) findings.report('unfinished', row.orderNo, `still ${status}`);
  }
}

export function checkMoney(order: Dossier, findings: Findings): void {
  const { row, accepted, refunded, holds, atGateway } = order;
  const equal = findings.equal.bind(findings, 'gateway', row.orderNo);
  const net = total(atGateway, (record) => record.net);
  equal("the gateway's net charge", net, kept(order, 'gatewayAmount') + owedBack(order));
  const charged = total(order.payments, (payment) => (payment.approvedAt ? payment.amount : 0));
  equal(
    'what the gateway ever charged',
    total(atGateway, (record) => record.charged),
    charged,
  );

  const same = findings.equal.bind(findings, 'order', row.orderNo);
  const left = ['pointAmount', 'walletAmount', 'gatewayAmount'].map((tender) => kept(order, tender));
  if (left.some((amount) => amount < 0)) findings.report('order', row.orderNo, `a tender is overdrawn: ${left}`);
  const held = total(left, (amount) => amount);
  same('being PAID', row.status === 'PAID', held > 0);
  same(
    'refundedAmount',
    row.refundedAmount,
    total(refunded, (refund) => refund.amount),
  );
  if (row.kind === 'TOP_UP') return;
  same('the number of holds', holds.length, accepted ? row.items.length : 0);
  const subsidy = order.ledger.promotion_expense ?? 0;
  same(
    'the sum of the holds',
    total(holds, (hold) => hold.amount),
    held + subsidy,
  );
  if (held === 0) same("the platform's subsidy", subsidy, 0);
}

export function checkLedger(order: Dossier, findings: Findings): void {
  const { row, holds, ledger, atGateway } = order;
  const released = holds.filter((hold) => hold.status === 'RELEASED');
  const credits = {
    gateway_receivable: -total(atGateway, (record) => record.net),
    refunds_payable: owedBack(order),
    escrow_held: total(holds, (hold) => (hold.status === 'HELD' ? hold.amount : 0)),
    seller_payable: total(released, (hold) => (hold.sellerId === null ? 0 : sellersPart(hold))),
    sales: total(released, (hold) => (hold.sellerId === null ? hold.amount : 0)),
    commission: total(released, (hold) => floorShare(hold.amount, hold.feeBps, 10_000)),
  };
  for (const [account, credit] of Object.entries(credits)) {
    findings.equal('ledger', row.orderNo, account, ledger[account] ?? 0, -credit);
  }
}
