import type { Call, CallOptions, Transport } from './transport.js';
import type { AnswerOf, BodyOf, Route, Schemas } from './types.js';

export type Subscription = Schemas['Subscription'];

type Path = '/api/v1/subscriptions/{id}';

/** The calls on one subscription of one buyer. */
export class SubscriptionCalls {
  readonly #transport: Transport;

  constructor(
    transport: Transport,
    readonly buyerId: string,
    readonly id: string,
  ) {
    this.#transport = transport;
  }

  get(options?: CallOptions): Promise<Subscription> {
    return this.#send('GET /api/v1/subscriptions/{id}', { ...options, path: { id: this.id } });
  }

  /** `NOW` refunds the unused whole days. */
  cancel(body: BodyOf<`POST ${Path}/cancel`>, options?: CallOptions): Promise<Subscription> {
    return this.#send('POST /api/v1/subscriptions/{id}/cancel', { ...options, path: { id: this.id }, body });
  }

  pause(options?: CallOptions): Promise<Subscription> {
    return this.#send('POST /api/v1/subscriptions/{id}/pause', { ...options, path: { id: this.id } });
  }

  /** Ends a pause, or takes back a cancel at the period's end. */
  resume(options?: CallOptions): Promise<Subscription> {
    return this.#send('POST /api/v1/subscriptions/{id}/resume', { ...options, path: { id: this.id } });
  }

  /** While the charge for dearer terms is unknown, the answer still shows the old ones. */
  change(body: BodyOf<`POST ${Path}/change`>, options?: CallOptions): Promise<Subscription> {
    return this.#send('POST /api/v1/subscriptions/{id}/change', { ...options, path: { id: this.id }, body });
  }

  /** Moves it to its plan's present price. A higher one waits for the buyer's consent. */
  reprice(options?: CallOptions): Promise<Subscription> {
    return this.#send('POST /api/v1/subscriptions/{id}/reprice', { ...options, path: { id: this.id } });
  }

  /** Call it only on the buyer's own, separate act, with the amount that they saw. */
  consent(body: BodyOf<`POST ${Path}/consent`> = {}, options?: CallOptions): Promise<Subscription> {
    return this.#send('POST /api/v1/subscriptions/{id}/consent', { ...options, path: { id: this.id }, body });
  }

  /** A link to the page on which the buyer changes the card, consents or cancels. */
  createLink(options?: CallOptions): Promise<AnswerOf<`POST ${Path}/portal-links`>> {
    return this.#send('POST /api/v1/subscriptions/{id}/portal-links', { ...options, path: { id: this.id } });
  }

  #send<R extends Route>(route: R, call: Call<R>): Promise<AnswerOf<R>> {
    return this.#transport.send(route, { ...call, buyerId: this.buyerId });
  }
}
