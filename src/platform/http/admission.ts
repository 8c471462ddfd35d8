import { RouteConfig } from '@nestjs/platform-fastify';
import type { FastifyInstance } from 'fastify';
import type { Database } from '../database/database.js';
import { Refusal } from '../errors.js';
import { audienceOf } from './audience.js';
import { ProblemFilter } from './problem.js';

/** For a storefront route that finishes what a buyer has begun, and may have paid for. It is never turned away. */
export function FinishesWork(): MethodDecorator {
  return RouteConfig({ finishesWork: true });
}

/**
 * Turns new storefront requests away, unread, while MySQL has a standing queue. That keeps the queue short enough for
 * confirms, webhooks, operators and jobs to get through. Waiting on a gateway holds no connection, so it never counts.
 */
export function shedLoad(fastify: FastifyInstance, db: Database): void {
  const overloaded = new Refusal(
    'unavailable',
    'OVERLOADED',
    'The server is busy. Send the same request again shortly.',
  );
  fastify.addHook('onRequest', (request, reply, done) => {
    if (!db.waiting.isCongested()) return done();
    const { url, config } = request.routeOptions;
    if (audienceOf(url) !== 'store' || 'finishesWork' in config) return done();
    ProblemFilter.send(overloaded, reply);
  });
}
