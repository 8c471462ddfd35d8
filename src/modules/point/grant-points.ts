import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Clock } from '../../platform/clock.js';
import { invalid } from '../../platform/errors.js';
import { Idempotency, type Answer, type RequestKey } from '../../platform/idempotency.js';
import { newId } from '../../platform/ids.js';
import { positiveWon } from '../../platform/money.js';
import { instant, text } from '../../platform/schemas.js';
import { Accounts } from './accounts.js';
import { spendable } from './balances.js';
import { BuyerLock } from './buyer-lock.js';
import { countGrant } from './daily-cap.js';

export const grantRequest = z.strictObject({
  amount: positiveWon,
  reason: text(200),
  expiresAt: instant.nullish().describe('Without it, the points never expire.'),
});
export type GrantRequest = z.output<typeof grantRequest>;

export const grantView = z.object({
  id: z.string().describe('The id of its line in the history.'),
  balance: z.int().describe('What can be spent now.'),
});
export type GrantView = z.output<typeof grantView>;

export class GrantPoints extends Command<Answer<GrantView>> {
  constructor(
    readonly key: RequestKey,
    readonly request: GrantRequest,
  ) {
    super();
  }
}

@CommandHandler(GrantPoints)
export class GrantPointsHandler implements ICommandHandler<GrantPoints> {
  constructor(
    private readonly idempotency: Idempotency,
    private readonly lock: BuyerLock,
    private readonly accounts: Accounts,
    private readonly clock: Clock,
  ) {}

  execute({ key, request }: GrantPoints): Promise<Answer<GrantView>> {
    const { buyerId, sender } = key;
    const { amount, reason } = request;
    const expiresAt = request.expiresAt ? new Date(request.expiresAt) : null;
    return this.lock.hold(buyerId, () =>
      this.idempotency.once(key, 201, async (tx) => {
        // Checked under the key, so that a repeat gets its first answer even after the points have expired.
        if (expiresAt && expiresAt <= this.clock.now()) throw invalid('expiresAt', 'must lie in the future');
        const grant = await this.accounts.change(tx, { buyerId }, ({ POINTS }) => {
          const operationId = newId();
          POINTS.addLot(operationId, amount, { expiresAt });
          const storeKey = sender?.key.name ?? null;
          const id = POINTS.record('GRANTED', operationId, amount, { reason, expiresAt, storeKey });
          return { id, balance: spendable(POINTS.totals) };
        });
        // Last, so that the key's other grants do not wait while this one waits for its buyer.
        if (sender) await countGrant(tx, sender.key, amount, this.clock.now());
        return grant;
      }),
    );
  }
}
