import type { TongboEvent } from 'tongbo/client';

const KEPT_ORDERS = 1000;

/** The webhooks that have arrived. A real shop keeps them in its database, with a unique key on the event's id. */
export class Inbox {
  private readonly byOrder = new Map<string, TongboEvent[]>();

  /** An event can arrive more than once. */
  add(event: TongboEvent): void {
    if (event.orderNo === null) return;
    const events = this.of(event.orderNo);
    if (events.some(({ id }) => id === event.id)) return;
    this.byOrder.set(event.orderNo, [...events, event]);
    const [oldest] = this.byOrder.keys();
    if (this.byOrder.size > KEPT_ORDERS) this.byOrder.delete(oldest!);
  }

  of(orderNo: string): TongboEvent[] {
    return this.byOrder.get(orderNo) ?? [];
  }
}
