/** What the server hands to `assets/window.js`. Both sides are compiled against the types of Toss's own SDK. */
import type { TossPaymentsPayment, TossPaymentsWidgets } from '@tosspayments/tosspayments-sdk';

/** The SDK exports no request type, and `Parameters` sees only the last overload. So this lists all of them. */
export type WindowRequest = TossPaymentsPayment['requestPayment'] extends {
  (request: infer Card): unknown;
  (request: never): unknown;
  (request: infer VirtualAccount): unknown;
  (request: never): unknown;
  (request: infer Transfer): unknown;
  (request: never): unknown;
  (request: infer MobilePhone): unknown;
  (request: never): unknown;
  (request: never): unknown;
  (request: never): unknown;
  (request: never): unknown;
}
  ? Card | VirtualAccount | Transfer | MobilePhone
  : never;

export type WidgetRequest = Parameters<TossPaymentsWidgets['requestPayment']>[0];

interface Keys {
  clientKey: string;
  customerKey: string;
}

export interface WindowOpening extends Keys {
  widget?: undefined;
  request: WindowRequest;
}

export interface WidgetOpening extends Keys {
  widget: { methodsId: string; termsId: string; amount: Parameters<TossPaymentsWidgets['setAmount']>[0] };
  request: WidgetRequest;
}

/** For `assets/card-window.js`, which adds the method and the way back. */
export interface CardOpening extends Keys {
  request: Pick<
    Parameters<TossPaymentsPayment['requestBillingAuth']>[0],
    'customerName' | 'customerEmail' | 'windowTarget'
  >;
}
