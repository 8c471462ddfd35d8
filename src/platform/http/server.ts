import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { StandardSchemaValidationPipe } from '@nestjs/common';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Database } from '../database/database.js';
import { invalid, invalidFields, Refusal } from '../errors.js';
import { Answer } from '../idempotency.js';
import { Log } from '../log.js';
import { Settings } from '../settings.js';
import { shedLoad } from './admission.js';
import { audienceOf } from './audience.js';
import { fieldMessage } from './field-messages.js';
import { ProblemFilter } from './problem.js';
import { limitCallers } from './rate-limits.js';
import { cutOffSlowClients } from './slow-clients.js';
import type { StoreRequest } from './store-guard.js';
import { refuseUnreadable } from './unreadable.js';

const BODY_LIMIT_BYTES = 1024 * 1024;
const MAX_FIELD_ERRORS = 20;

export function createAdapter(settings: Settings): FastifyAdapter {
  return new FastifyAdapter({
    bodyLimit: BODY_LIMIT_BYTES,
    requestTimeout: 300_000,
    trustProxy: settings.TRUSTED_PROXIES.length > 0 && [...settings.TRUSTED_PROXIES],
    routerOptions: { maxParamLength: 2048 },
    // While draining, a request on a connection that is already open is served, not refused.
    return503OnClosing: false,
    genReqId: (request: IncomingMessage) => {
      const given = request.headers['x-request-id'];
      return typeof given === 'string' && /^[\w.:-]{1,128}$/.test(given) ? given : randomUUID();
    },
    clientErrorHandler: refuseUnreadable,
    frameworkErrors: (error: Error, _: FastifyRequest, reply: FastifyReply) =>
      ProblemFilter.send(invalid('url', error.message), reply),
  });
}

export async function configureHttp(app: NestFastifyApplication): Promise<void> {
  const fastify = app.getHttpAdapter().getInstance();
  const log = app.get(Log);
  z.config({ customError: fieldMessage });
  app.useGlobalPipes(
    new StandardSchemaValidationPipe({
      exceptionFactory: (issues) =>
        invalidFields(
          issues.slice(0, MAX_FIELD_ERRORS).map(({ path = [], message }) => ({
            field: path.map((part) => String(typeof part === 'object' ? part.key : part)).join('.') || 'request',
            message,
          })),
        ),
    }),
  );
  logRequests(fastify, log);
  cutOffSlowClients(fastify);
  shedLoad(fastify, app.get(Database));
  parseBodies(fastify);
  app.useGlobalFilters(new ProblemFilter(log, await limitCallers(fastify, app.get(Settings))));

  fastify.addHook('preSerialization', (_, reply, payload, done) => {
    if (!(payload instanceof Answer)) return done(null, payload);
    if (payload.replayed) reply.header('idempotent-replayed', 'true');
    reply.code(payload.status);
    done(null, payload.body);
  });
}

function logRequests(fastify: FastifyInstance, log: Log): void {
  fastify.addHook('onRequest', (request, reply, done) => {
    reply.header('x-request-id', request.id).header('x-content-type-options', 'nosniff');
    done();
  });
  fastify.addHook('preHandler', (request, _, done) => log.within({ requestId: request.id }, done));
  fastify.addHook('onResponse', (request, reply, done) => {
    // The route's pattern, not the URL: a hosted page's URL is a secret, and a search can hold an email.
    const route = request.routeOptions.url;
    if (!route?.startsWith('/health/')) {
      const { id: requestId, method, sender } = request as StoreRequest;
      const [status, ms] = [reply.statusCode, Math.round(reply.elapsedTime)];
      log.info('request', { requestId, method, route, status, ms, storeKey: sender?.key.name ?? undefined });
    }
    done();
  });
}

/** Webhooks get their raw bytes, because a signature covers those. An upload stays a stream, for its route to limit. */
function parseBodies(fastify: FastifyInstance): void {
  const parseJson = fastify.getDefaultJsonParser('error', 'error');
  const isWebhook = (request: FastifyRequest): boolean => audienceOf(request.routeOptions.url) === 'gateway';
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser<Buffer>('application/json', { parseAs: 'buffer' }, (request, bytes, done) => {
    if (isWebhook(request)) done(null, bytes);
    else if (bytes.length === 0) done(null, undefined);
    // Decoding would quietly ruin the Korean text of a storefront that sends EUC-KR.
    else if (!isUtf8(bytes)) done(invalid('body', 'must be encoded in UTF-8'));
    else void parseJson(request, bytes.toString(), done);
  });
  fastify.addContentTypeParser(
    /^(text\/(csv|tab-separated-values)|application\/(octet-stream|vnd\.))/,
    (request, stream, done) => {
      if (audienceOf(request.routeOptions.url) === 'operator') done(null, stream);
      else done(jsonOnly());
    },
  );
  fastify.addContentTypeParser<Buffer>('*', { parseAs: 'buffer' }, (request, bytes, done) => {
    if (isWebhook(request)) done(null, bytes);
    else if (bytes.length === 0) done(null, undefined);
    else done(jsonOnly());
  });
}

function jsonOnly(): Refusal {
  return invalid('Content-Type', 'send the body as application/json, or a file as application/octet-stream');
}
