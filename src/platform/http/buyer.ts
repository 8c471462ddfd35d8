import { hash } from 'node:crypto';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { invalid } from '../errors.js';
import type { RequestKey } from '../idempotency.js';
import { buyerId } from '../schemas.js';
import type { StoreRequest } from './store-guard.js';

const MAX_BODY_DEPTH = 16;

function buyerOf(request: FastifyRequest): string {
  const parsed = buyerId.safeParse(request.headers['buyer-id']);
  if (!parsed.success) throw invalid('Buyer-Id', 'this header is required, with 1 to 128 visible ASCII characters');
  return parsed.data;
}

/** The same JSON whatever the order of its keys, so that a client may serialise a repeat differently. */
function canonical(value: unknown, depth = 0): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (depth === MAX_BODY_DEPTH) throw invalid('body', `may be nested at most ${MAX_BODY_DEPTH} levels deep`);
  if (Array.isArray(value)) return `[${value.map((item) => canonical(item, depth + 1)).join()}]`;
  const fields = Object.entries(value).map(([name, item]) => `${JSON.stringify(name)}:${canonical(item, depth + 1)}`);
  return `{${fields.sort().join()}}`;
}

function keyOf(request: StoreRequest, ownerOf = buyerOf): RequestKey {
  const idempotencyKey = request.headers['idempotency-key'];
  if (typeof idempotencyKey !== 'string' || idempotencyKey.length < 1 || idempotencyKey.length > 255) {
    throw invalid('Idempotency-Key', 'this header is required, with 1 to 255 characters');
  }
  const fingerprint = hash(
    'sha256',
    canonical([request.routeOptions.url, request.params, request.body ?? {}]),
    'buffer',
  );
  return { buyerId: ownerOf(request), idempotencyKey, fingerprint, sender: request.sender };
}

/** A parameter read from headers, which also enters those headers in the route's reference. */
function fromHeaders(read: (request: FastifyRequest) => unknown, headers: MethodDecorator[]): () => ParameterDecorator {
  const document: ParameterDecorator = (target, method = '') => {
    const descriptor = Object.getOwnPropertyDescriptor(target, method) ?? {};
    for (const header of headers) header(target, method, descriptor);
  };
  return createParamDecorator(
    (_: unknown, context: ExecutionContext) => read(context.switchToHttp().getRequest()),
    [document],
  );
}

const buyerHeader = ApiHeader({
  name: 'Buyer-Id',
  required: true,
  description: "The storefront's own id for the buyer. Ids that start with `guest:` earn no points.",
  schema: { type: 'string', minLength: 1, maxLength: 128 },
});
const keyHeader = ApiHeader({
  name: 'Idempotency-Key',
  required: true,
  description:
    'Scoped to the buyer, if any, and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`.',
  schema: { type: 'string', minLength: 1, maxLength: 255 },
});

/** The buyer's id, as a string. */
export const Buyer: () => ParameterDecorator = fromHeaders(buyerOf, [buyerHeader]);

/** The buyer's id on a route that may be called without one. If it is sent, it must be the right one. */
export const BuyerIfSent: () => ParameterDecorator = fromHeaders(
  (request) => (request.headers['buyer-id'] === undefined ? undefined : buyerOf(request)),
  [
    ApiHeader({
      name: 'Buyer-Id',
      required: false,
      description: "If it is sent, another buyer's order is not found.",
      schema: { type: 'string', minLength: 1, maxLength: 128 },
    }),
  ],
);

/** The request's `Sender`, on a route that has no `RequestKey` to carry it. */
export const SentBy: () => ParameterDecorator = fromHeaders((request: StoreRequest) => request.sender, []);

/** The `RequestKey` of a storefront POST, which names the buyer too. */
export const Keyed: () => ParameterDecorator = fromHeaders(keyOf, [buyerHeader, keyHeader]);

/** The `RequestKey` of a storefront POST that concerns no buyer. No buyer has the empty id, so the keys stay apart. */
export const KeyedForShop: () => ParameterDecorator = fromHeaders((request) => keyOf(request, () => ''), [keyHeader]);
