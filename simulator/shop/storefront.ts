import { Refusal } from '../../src/platform/errors.js';
import type { Answer, RequestKey } from '../../src/platform/idempotency.js';
import type { Instance } from '../server/instance.js';
import { HOUR, SECOND, type Step } from '../time/scheduler.js';
import type { World } from '../world.js';

/** A final answer: a body, or the code of a refusal. */
export type Told<Body> = { body: Body; code: null } | { body: null; code: string };

const FINGERPRINT = Buffer.alloc(32);
const FIRST_RESEND_MS = 4 * SECOND;

/** Keeps the storefront's side of the contract: it sends a request under one key until it has a final answer. */
export class Storefront {
  /** The requests that have had no final answer. */
  readonly unanswered = new Set<{ what: string }>();
  private keys = 0;

  constructor(private readonly world: World) {}

  send<Body>(
    what: string,
    buyerId: string,
    work: (server: Instance, key: RequestKey) => Promise<Answer<Body>>,
  ): Promise<Told<Body>> {
    const { world } = this;
    const { cluster, dice, faults, scheduler, trace } = world;
    const key = { buyerId, idempotencyKey: `key-${++this.keys}`, fingerprint: FINGERPRINT };
    const request = { what };
    this.unanswered.add(request);

    return new Promise((resolve) => {
      let first: string | undefined;
      let resend: Step;
      const hear = (answer: Answer<Body> | Refusal): void => {
        const gist = gistOf(answer);
        trace?.add(`${what} is answered ${gist}`);
        if (answer instanceof Refusal ? !answer.final : answer.status === 202) return;
        if (first && gist !== first) world.report('answer', `${what} was answered ${first}, and then ${gist}`);
        first ??= gist;
        if (!this.unanswered.has(request) || faults.strikes('answer lost', what)) return;
        this.unanswered.delete(request);
        resend.run = null;
        resolve(answer instanceof Refusal ? { body: null, code: answer.code } : { body: answer.body, code: null });
      };
      const sendOnce = (): void => cluster.serve(what, (server) => work(server, key), hear);
      const sendUntilAnswered = (waitMs: number): void => {
        resend = scheduler.after(waitMs, () => sendUntilAnswered(Math.min(3 * waitMs, HOUR)));
        sendOnce();
        if (faults.strikes('request sent twice', what)) scheduler.after(dice.pick([0, dice.int(0, 500)]), sendOnce);
      };
      sendUntilAnswered(FIRST_RESEND_MS);
    });
  }
}

/** What two answers under one key must agree on. Each may show the order at its own moment. */
function gistOf(answer: Answer<unknown> | Refusal): string {
  if (answer instanceof Refusal) return `${answer.code} ${(answer.extra.declineCode as string | undefined) ?? ''}`;
  const { id, orderNo } = answer.body as { id?: string; orderNo?: string };
  return `${answer.status} ${id ?? orderNo ?? ''}`;
}
