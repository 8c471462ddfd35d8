import { Injectable } from '@nestjs/common';
import { Counter } from 'prom-client';
import type { Transaction } from '../../platform/database/transaction.js';
import { Log } from '../../platform/log.js';
import { Metrics } from '../../platform/metrics.js';

/** These mean that money may not be where the books say. */
const ALARMING = new Set(['report-contradiction', 'ask-operator', 'give-up', 'bounce']);

/** Logs and counts each decision that has been committed, under the name that it has in the code. */
@Injectable()
export class DecisionLog {
  private readonly counter: Counter<'about' | 'decision'>;

  constructor(
    private readonly log: Log,
    metrics: Metrics,
  ) {
    this.counter = new Counter({
      name: 'tongbo_decisions_total',
      help: 'What Tongbo decided after hearing from a gateway.',
      labelNames: ['about', 'decision'],
      registers: [metrics],
    });
    // An alert on an increase sees the first one only if the series was there before it.
    this.counter.inc({ about: 'payment', decision: 'report-contradiction' }, 0);
  }

  note(tx: Transaction, about: 'payment' | 'refund', orderNo: string, made: { do: string; because?: string }): void {
    const { do: decision, because } = made;
    if (decision === 'nothing') return;
    tx.afterCommit(() => {
      this.counter.inc({ about, decision });
      this.log[ALARMING.has(decision) ? 'error' : 'info'](`${about} decided`, { orderNo, decision, because });
    });
  }
}
