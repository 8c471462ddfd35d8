import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Refusal } from '../errors.js';
import type { Settings } from '../settings.js';
import { audienceOf, isSignIn } from './audience.js';
import { statusOf, type FailureLimit } from './problem.js';

/** A gateway sends all its webhooks from a few addresses, so it gets a multiple of one browser's allowance. */
const GATEWAY_RATE_FACTOR = 100;

/** Limits the routes that take no credential, and returns the limit on failures for those that take one. */
export async function limitCallers(fastify: FastifyInstance, settings: Settings): Promise<FailureLimit> {
  const max = settings.PUBLIC_REQUESTS_PER_MINUTE;
  await fastify.register(rateLimit, { global: false, timeWindow: 60_000 });
  const limiters = {
    public: fastify.rateLimit({ max }),
    gateway: fastify.rateLimit({
      max: max * GATEWAY_RATE_FACTOR,
      // Not 429: a gateway may take any 4xx as a reason to stop resending.
      errorResponseBuilder: () => new Refusal('unavailable', 'RATE_LIMITED', 'Too many webhooks from this address.'),
    }),
  };
  fastify.addHook('onRoute', (route) => {
    const audience = audienceOf(route.url);
    if ((audience !== 'public' && audience !== 'gateway') || route.url.startsWith('/health/')) return;
    route.onRequest = [limiters[audience], ...[route.onRequest ?? []].flat()];
  });

  // Only a request that has already failed is counted or refused, so a good key works from any address.
  const countFailure = fastify.createRateLimit({ max });
  return async (error, request) => {
    if (!failedToGetIn(statusOf(error), request)) return null;
    const count = await countFailure(request);
    if (count.isAllowed || !count.isExceeded) return null;
    return new Refusal('rate_limited', 'RATE_LIMITED', 'Too many wrong credentials from this address.', {
      retryAfterSeconds: count.ttlInSeconds,
    });
  };
}

/** A browser that is merely signed out sends no `Authorization`, and needs its 401 to show the sign-in form. */
function failedToGetIn(status: number, request: FastifyRequest): boolean {
  return isSignIn(request) ? status < 500 : status === 401 && request.headers.authorization !== undefined;
}
