import type { CashReceipt } from '../../payment/index.js';

/** What the page says about the cash receipt. It shows the form for `offered`, and again for `notIssued`. */
export type ReceiptState = 'offered' | 'notIssued' | 'requested' | 'issued' | 'byWindow' | 'byWindowInstead';

const STATES: Record<CashReceipt['status'], ReceiptState | null> = {
  WAITING_FOR_PAYMENT: 'requested',
  PENDING: 'requested',
  ISSUED: 'issued',
  ISSUED_BY_GATEWAY: 'byWindowInstead',
  FAILED: 'notIssued',
  CANCELED: null,
  NOT_NEEDED: null,
};

/** A payment gets one receipt. If the gateway issues its own, a request made to us is not carried out. */
export function receiptStateOf(request: CashReceipt | undefined, issuedByGateway: boolean): ReceiptState | null {
  if (!request) return issuedByGateway ? 'byWindow' : 'offered';
  // A gateway may also report our own receipt on the payment, so that one is ruled out first.
  if (issuedByGateway && request.issuedAt === null) return 'byWindowInstead';
  return STATES[request.status];
}

export function takesRequest(state: ReceiptState | null): state is 'offered' | 'notIssued' {
  return state === 'offered' || state === 'notIssued';
}
