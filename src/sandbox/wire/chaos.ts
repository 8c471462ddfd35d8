import { createHash } from 'node:crypto';
import { INPUTS, type Fault, type Parsed } from '../control/inputs.js';

const CALM = INPUTS.setChaos.parse({});
const LOST_REQUEST = INPUTS.addFault.parse({ kind: 'dropRequest' });
const LOST_REPLY = INPUTS.addFault.parse({ kind: 'dropReply' });
const SERVER_ERROR = INPUTS.addFault.parse({ kind: 'serverError' });

/** Random faults. The same seed and the same order of calls give the same ones. */
export class Chaos {
  private rates = CALM;
  private draws = 0;

  set(rates: Parsed<'setChaos'> = CALM): void {
    this.rates = rates;
    this.draws = 0;
  }

  fault(): Fault | undefined {
    if (this.strikes(this.rates.lostRequests)) return LOST_REQUEST;
    if (this.strikes(this.rates.lostReplies)) return LOST_REPLY;
    return this.strikes(this.rates.serverErrors) ? SERVER_ERROR : undefined;
  }

  webhookFate(): { copies: number; delayMs: number } {
    const { lostWebhooks, doubledWebhooks, delayedWebhooks, maxWebhookDelayMs } = this.rates;
    if (this.strikes(lostWebhooks)) return { copies: 0, delayMs: 0 };
    return {
      copies: this.strikes(doubledWebhooks) ? 2 : 1,
      delayMs: this.strikes(delayedWebhooks) ? this.draw() * maxWebhookDelayMs : 0,
    };
  }

  private strikes(rate: number): boolean {
    return rate > 0 && this.draw() < rate;
  }

  private draw(): number {
    return createHash('sha256').update(`${this.rates.seed}:${this.draws++}`).digest().readUInt32BE() / 2 ** 32;
  }
}
