import { outboxDeliveries } from '../tables.js';
import { memberName, type ListenerGroup } from './listener.js';
import { Sender, type Services } from './sender.js';

/**
 * Sends the events of a group's members. Each member has a `Sender`, and so slots and a backlog, of its own. A step
 * waits for no receiver, which lets them share one loop without one delaying another.
 */
export class GroupSender {
  private readonly senders = new Map<string, Sender>();

  constructor(
    private readonly group: ListenerGroup,
    private readonly services: Services,
    private readonly wake: () => void,
  ) {}

  /** Whether this instance has ever found work for a member. Until then a new event need not wake it. */
  get inUse(): boolean {
    return this.senders.size > 0;
  }

  async step(): Promise<number> {
    const prefix = memberName(this.group.name, '');
    // Members are found by their deliveries, so that one which committed just after its member's removal is cleared.
    const waiting = await this.services.db.query(
      outboxDeliveries.pick('listener'),
      `SELECT listener FROM (SELECT DISTINCT listener FROM outbox_deliveries WHERE listener LIKE ?) waiting
       WHERE listener NOT IN (SELECT listener FROM outbox_subscriptions WHERE paused)`,
      [`${prefix}%`],
    );
    let found = 0;
    for (const { listener } of waiting) found += await this.senderOf(listener, listener.slice(prefix.length)).step();
    return found;
  }

  async settle(): Promise<void> {
    await Promise.all([...this.senders.values()].map((sender) => sender.settle()));
  }

  private senderOf(name: string, id: string): Sender {
    const { group, services, wake } = this;
    const sender =
      this.senders.get(name) ??
      new Sender({ ...group, name, send: (event, record) => group.sendTo(id, event, record) }, services, wake);
    this.senders.set(name, sender);
    return sender;
  }
}
