import type { TongboEvent } from 'tongbo/client';

const KEPT_SUBJECTS = 1000;

/** The webhooks that have arrived. A real shop keeps them in its database, with a unique key on the event's id. */
export class Inbox {
  /** By an order's number or a subscription's id. */
  private readonly bySubject = new Map<string, TongboEvent[]>();

  /** An event can arrive more than once. */
  add(event: TongboEvent): void {
    const subject = event.orderNo ?? ('subscriptionId' in event.data ? event.data.subscriptionId : null);
    if (subject === null) return;
    const events = this.of(subject);
    if (events.some(({ id }) => id === event.id)) return;
    this.bySubject.set(subject, [...events, event]);
    const [oldest] = this.bySubject.keys();
    if (this.bySubject.size > KEPT_SUBJECTS) this.bySubject.delete(oldest!);
  }

  of(subject: string): TongboEvent[] {
    return this.bySubject.get(subject) ?? [];
  }
}
