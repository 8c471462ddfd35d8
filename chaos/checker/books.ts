/** One order's records against the gateway's and the ledger's. */
import type { Json } from '../../test/support/client.js';
import { floorShare, kept, priceOf, total, type Dossier, type Findings } from './evidence.js';

/** A compensation that has run out of tries is listed for an operator, and its money is still at the gateway. */
function owedBack({ refunds }: Dossier): number {
  return total(refunds, ({ cause, status, amount }) => (cause === 'COMPENSATION' && status === 'FAILED' ? amount : 0));
}

interface Hold {
  amount: number;
  keptAmount: number;
  feeBps: number;
}

/** What a seller keeps for returned units bears no fee. */
function feeOn({ amount, keptAmount, feeBps }: Hold): number {
  return floorShare(amount - keptAmount, feeBps, 10_000);
}

/** The fee's VAT is a tenth of it, rounded down. */
export function sellersPart(hold: Hold): number {
  const fee = feeOn(hold);
  return hold.amount - fee - floorShare(fee, 1, 10);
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
  const paidByCoupons = row.items.filter(
    (line: Json) => line.unitPrice > 0 && priceOf(line) === 0 && line.refundedQuantity < line.quantity,
  );
  same('being PAID', row.status === 'PAID', accepted !== undefined && (held > 0 || paidByCoupons.length > 0));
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
  if (row.status !== 'PAID') same("the platform's subsidy", subsidy, 0);
}

/** On the shop's own taxable goods, for as much of them as money pays. */
function vatOn({ takings }: Json): number {
  return takings.taxFree ? 0 : Math.round((takings.gatewayAmount + takings.walletAmount) / 11);
}

export function checkLedger(order: Dossier, findings: Findings): void {
  const { row, holds, ledger, atGateway } = order;
  const released = holds.filter((hold) => hold.status === 'RELEASED');
  const credits = {
    gateway_receivable: -total(atGateway, (record) => record.net),
    refunds_payable: owedBack(order),
    escrow_held: total(holds, (hold) => (hold.status === 'HELD' ? hold.amount : 0)),
    seller_payable: total(released, (hold) => (hold.sellerId === null ? 0 : sellersPart(hold))),
    sales: total(released, (hold) => (hold.sellerId === null ? hold.amount - vatOn(hold) : 0)),
    commission: total(released, feeOn),
  };
  for (const [account, credit] of Object.entries(credits)) {
    findings.equal('ledger', row.orderNo, account, ledger[account] ?? 0, -credit);
  }
}
