import type { Order } from '../../client/index.js';
import type { WindowMethod, WindowResult } from '../../modules/payment/index.js';

/** Whoever goes through the gateway's window: a person, or the sandbox's stand-in for one. */
export interface Payer {
  readonly isPerson: boolean;
  /** Only begins it. The order shows when it is paid. */
  payOnHostedPage(order: Order): Promise<void>;
  /** Nothing is confirmed, so that the rehearsal can do that itself. Null if the person skips it. */
  payInWindow(order: Order, method: WindowMethod, instruction: string): Promise<WindowResult | null>;
  /** Makes the gateway answer the order's next cancel with a server error. Only the sandbox can be told to. */
  breakNextCancel?(gatewayOrderId: string): Promise<void>;
  close(): Promise<void>;
}

/** Some gateways open no window without these. They are nobody's. */
export const CUSTOMER = { name: '리허설', email: 'rehearsal@example.com', phone: '01000000000' } as const;
