import type { Client } from '../../test/support/client.js';
import type { Cluster } from './cluster.js';
import type { Operators } from './settle.js';

const REASON = "From the gateway's support";

/** Two operators who answer what only a person can. The sandbox tells them the truth, as a gateway's support would. */
export class RefundDesk implements Operators {
  /** How many refunds they have answered for, by the kind of doubt or review. */
  readonly answered: Record<string, number> = {};

  constructor(
    private readonly cluster: Cluster,
    private readonly approver: Client,
  ) {}

  async attend(): Promise<boolean> {
    const { operator } = this.cluster;
    const done: boolean[] = [];
    for (const refund of await operator.list('/refunds/in-doubt')) {
      const transactionKey = await this.ownCancelOf(refund.id);
      done.push(await this.decide(refund.doubt.kind, `/refunds/${refund.id}/settle-doubt`, { transactionKey }));
    }
    // The storm's console cancels are for no line in particular.
    for (const { id, review } of await operator.list('/refunds/under-review')) {
      done.push(await this.decide(review, `/refunds/${id}/keep`));
    }
    return done.includes(true);
  }

  /** A refund in doubt, and a compensation that has run out of tries. The checker follows the money of both. */
  expects(loggedError: string): boolean {
    return loggedError.includes('"refund decided"') && /"decision":"(ask-operator|give-up)"/.test(loggedError);
  }

  private async ownCancelOf(id: string): Promise<string | null> {
    const [refund] = await this.cluster.sql('SELECT gatewayOrderId FROM refunds WHERE id = ?', [id]);
    const { cancels } = await this.cluster.gateway.order({ orderId: refund.gatewayOrderId });
    return cancels.find(({ state, reason }) => state !== 'FAILED' && reason.includes(id))?.transactionKey ?? null;
  }

  /** One asks and the other approves. A 409 means that the server has moved on, and the next round looks again. */
  private async decide(kind: string, path: string, word: object = {}): Promise<boolean> {
    let reply = await this.cluster.operator.post(path, { ...word, reason: REASON });
    if (reply.status === 201) reply = await this.approver.post(`/approvals/${reply.body.id}/approve`, {});
    if (reply.status === 409 || reply.status === 503) return false;
    if (reply.status >= 300) throw new Error(`${path} answered ${reply.status}: ${JSON.stringify(reply.body)}`);
    this.answered[kind] = (this.answered[kind] ?? 0) + 1;
    return true;
  }
}
