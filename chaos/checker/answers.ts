/** What the storefront was told must have come true, and nothing else may have happened in its name. */
import type { Json } from '../../test/support/client.js';
import type { Call } from '../support/history.js';
import { kept, total, type Dossier, type Evidence, type Findings } from './evidence.js';

export function checkAnswers({ history, orders }: Evidence, findings: Findings): void {
  for (const call of history.calls) {
    const report = (problem: string) =>
      findings.report('answer', call.orderNo ?? call.buyerId, `${call.action} ${problem}`);
    const [first] = call.finals;
    if (call.tries.some((text) => text.includes(' 500 '))) report('got a 500');
    if (!first) report('never got a final answer');
    else if (!agree(call.finals)) report('got two different final answers');
    else if (call.orderNo) {
      const order = orders.get(call.orderNo);
      const lie = order ? untruth(call, first, order) : 'the order is gone';
      if (lie) report(`was answered ${first.status}, but ${lie}`);
    }
  }
  for (const order of orders.values()) checkAskedFor(order, findings);
}

/** Replays are identical. Two sends that overlap have one outcome, but each may show the order at its own moment. */
function agree(finals: Call['finals']): boolean {
  const outcomes = finals.map(({ status, body }) => [status, body.code, body.id, body.orderNo].join());
  const replays = finals
    .filter(({ replayed }) => replayed)
    .map(({ body }) => JSON.stringify({ ...body, requestId: 0 }));
  return new Set(outcomes).size === 1 && new Set(replays).size <= 1;
}

function untruth({ action, body: sent }: Call, { status, body }: Json, order: Dossier): string | false {
  const { row, accepted, refunds, holds, atGateway } = order;
  switch (`${action} ${status}`) {
    case 'confirm 200':
      return body.status === 'PAID' && accepted?.id !== body.payment.id && 'that payment has not paid the order';
    case 'confirm 402': {
      const attempts = atGateway.flatMap((record) => record.payments);
      const charged = attempts.some(({ paymentKey, state }) => paymentKey === sent.paymentKey && state === 'PAID');
      return charged && 'the card was charged';
    }
    case 'refund 201': {
      const { status: end, amount } = refunds.find(({ id }) => id === body.id) ?? {};
      return (end !== 'DONE' || amount !== (sent.amount ?? body.amount)) && `the refund is ${end} for ${amount}`;
    }
    case 'refund 409':
    case 'cancel 409': {
      // The gateway's word too: our books may have adopted the cancel as somebody else's.
      const cancels = atGateway.flatMap((record) => record.cancels);
      const canceled = cancels.some(({ state, reason }) => state === 'DONE' && reason.includes(body.refundId));
      const booked = refunds.some(({ id, status: end }) => id === body.refundId && end !== 'FAILED');
      return (canceled || booked) && 'money went back';
    }
    case 'cancel 200':
      // A cancel in the gateway's console can end the order ahead of ours, and it names no units.
      return accepted !== undefined && row.kind === 'PURCHASE' && refunds.every(({ cause }) => cause !== 'GATEWAY')
        ? row.items.some((line: Json) => line.refundedQuantity < line.quantity) && 'some units have not come back'
        : row.status === 'PAID' && 'the order is paid';
    case 'confirm-purchase 200':
      return holds.some((hold) => hold.status === 'HELD') && 'a line is still held';
    default:
      return false;
  }
}

function checkAskedFor({ row, calls, refunded }: Dossier, findings: Findings): void {
  const granted = (action: Call['action']) =>
    calls.filter((call) => call.action === action && call.finals[0]?.status < 300);
  findings.equal('answer', row.orderNo, 'the number of requests that made it', granted('order').length, 1);
  const told = new Set(granted('refund').map((call) => call.finals[0]!.body.id));
  const untold = refunded.filter(({ id, cause }) => cause === 'CUSTOMER' && !told.has(id));
  // A cancel answers with the order, and refunds what remains in one go.
  if (untold.length > Math.min(granted('cancel').length, 1)) {
    findings.report('answer', row.orderNo, `nobody was told of refund ${untold.map(({ id }) => id)}`);
  }
}

/** Every fact reaches the storefront as one event, which may arrive more than once, and first arrivals are in order. */
export function checkEvents(order: Dossier, findings: Findings): void {
  const { row, accepted, refunded, holds } = order;
  const events = [...new Map(order.events.map((event) => [event.id, event])).values()];
  const ofType = (type: string) => events.filter((event) => event.type === type);
  const counts = {
    'payment.confirmed': accepted ? 1 : 0,
    'payment.canceled': refunded.length,
    'escrow.released': holds.filter((hold) => hold.status === 'RELEASED').length,
  };
  const equal = findings.equal.bind(findings, 'events', row.orderNo);
  for (const [type, count] of Object.entries(counts)) equal(`the number of ${type}`, ofType(type).length, count);
  const moved = (type: string) => total(ofType(type), (event) => event.data.gatewayAmount);
  equal('the net amount', moved('payment.confirmed') - moved('payment.canceled'), kept(order, 'gatewayAmount'));
  const inOrder = events.every((event, index) => index === 0 || events[index - 1].sequence < event.sequence);
  if (!inOrder) findings.report('events', row.orderNo, 'they arrived out of order');
}
