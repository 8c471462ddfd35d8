import type { Order } from '../../client/index.js';
import type { GatewayDescriptor, WindowMethod, WindowResult } from '../../modules/payment/index.js';
import { sandboxControl, type SandboxControl, type SandboxInput } from '../../sandbox/index.js';
import type { Payer } from './payer.js';

type SandboxGateway = SandboxInput<'pay'>['gateway'];

/** Pays through the sandbox's control API, so that nobody has to be there. */
export class SandboxPayer implements Payer {
  readonly isPerson: boolean = false;
  private readonly control: SandboxControl;

  constructor(
    private readonly descriptor: GatewayDescriptor,
    sandboxUrl: string,
  ) {
    this.control = sandboxControl(sandboxUrl);
  }

  async payOnHostedPage(order: Order): Promise<void> {
    const { url } = order.checkout;
    await (await fetch(url)).text();
    const query = new URLSearchParams(await this.pay(order, 'CARD'));
    await (await fetch(`${url}/return?${query.toString()}`, { redirect: 'manual' })).text();
  }

  async payInWindow(order: Order, method: WindowMethod): Promise<WindowResult> {
    return this.descriptor.window.result.parse(await this.pay(order, method));
  }

  async breakNextCancel(orderId: string): Promise<void> {
    await this.control.addFault({ orderId, operation: 'cancel', kind: 'serverError' });
  }

  async close(): Promise<void> {
    // It holds nothing open.
  }

  /** Returns the query that the window would send the browser back with. Gateways differ in their name for the id. */
  private async pay({ checkout }: Order, method: WindowMethod): Promise<Record<string, string>> {
    const { gatewayOrderId: orderId, amount, taxFreeAmount } = checkout;
    const purchase = { gateway: this.descriptor.name as SandboxGateway, orderId, amount, taxFreeAmount };
    const extras = method === 'TRANSFER' ? { cashReceipt: true, escrow: true } : {};
    const result = await this.control.pay({ ...purchase, method, ...extras });
    return { ...result, paymentId: orderId, amount: String(amount) };
  }
}
