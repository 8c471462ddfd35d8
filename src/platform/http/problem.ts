import { STATUS_CODES } from 'node:http';
import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { DatabaseUnavailable } from '../database/errors.js';
import { clip, describeError, Refusal, type RefusalKind } from '../errors.js';
import { ReplayedRefusal } from '../idempotency.js';
import type { Log } from '../log.js';
import { isPageVisit, sendProblemPage } from './problem-page.js';

export const problemSchema = z
  .looseObject({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.string().describe('Stable: branch on this.'),
    detail: z.string(),
    requestId: z.string(),
    errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
  })
  .meta({ id: 'Problem' });

const STATUS: Record<RefusalKind, number> = {
  invalid: 400,
  unauthenticated: 401,
  declined: 402,
  forbidden: 403,
  not_found: 404,
  timed_out: 408,
  conflict: 409,
  busy: 409,
  gone: 410,
  too_large: 413,
  unprocessable: 422,
  rate_limited: 429,
  unavailable: 503,
};

/** A message may quote what the caller sent, and the answer must stay short however much that was. */
const MAX_DETAIL_LENGTH = 1000;

/** For what Fastify and Nest refuse before our code runs. */
const FRAMEWORK_CODES: Record<number, string> = {
  404: 'NOT_FOUND',
  413: 'BODY_TOO_LARGE',
  415: 'UNSUPPORTED_MEDIA_TYPE',
  429: 'RATE_LIMITED',
};

function classify(error: unknown): { status: number; code: string; detail: string; extra?: object } {
  if (error instanceof Refusal) {
    return {
      status: STATUS[error.kind],
      code: error.code,
      detail: clip(error.message, MAX_DETAIL_LENGTH),
      extra: error.extra,
    };
  }
  const status =
    error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number } | null)?.statusCode;
  if (status !== undefined && status >= 400 && status < 500) {
    return { status, code: FRAMEWORK_CODES[status] ?? 'VALIDATION_FAILED', detail: describeError(error) };
  }
  return { status: 500, code: 'INTERNAL_ERROR', detail: 'Something went wrong. The request id finds it in the log.' };
}

export function statusOf(error: unknown): number {
  return classify(error).status;
}

/** Returns the refusal to send in the error's place, if the caller has failed too often. */
export type FailureLimit = (error: unknown, request: FastifyRequest) => Promise<Refusal | null>;

/** Turns every error into an RFC 9457 problem document, or into a page for a person who followed a link. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(
    private readonly log: Log,
    private readonly limit: FailureLimit,
  ) {}

  async catch(error: unknown, host: ArgumentsHost): Promise<void> {
    if (statusOf(error) === 500) this.log.error('request failed', { error });
    if (error instanceof DatabaseUnavailable) this.log.warn('database unavailable', { reason: error.reason });
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    ProblemFilter.send((await this.limit(error, reply.request)) ?? error, reply);
  }

  static send(error: unknown, reply: FastifyReply): void {
    const { status, code, detail, extra } = classify(error);
    if (error instanceof Refusal && !error.final && !reply.hasHeader('retry-after')) {
      reply.header('retry-after', error.extra.retryAfterSeconds ?? 1);
    }
    if (isPageVisit(reply.request)) return sendProblemPage(reply, status);
    if (error instanceof ReplayedRefusal) reply.header('idempotent-replayed', 'true');
    if (status === 401) reply.header('www-authenticate', 'Bearer');
    const title = STATUS_CODES[status];
    void reply
      .code(status)
      .type('application/problem+json')
      .send({ type: 'about:blank', title, status, code, detail, ...extra, requestId: reply.request.id });
  }
}
