import { unescape } from 'node:querystring';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { clip } from '../../../platform/errors.js';
import type { Operator } from '../../../platform/http/operator.js';
import { Log } from '../../../platform/log.js';
import { AuditLog, type Origin } from './audit-log.js';

const optionalText = z.string().optional().catch(undefined);
const explained = z
  .object({
    reason: optionalText,
    note: optionalText,
    orderNo: optionalText,
    buyerId: optionalText,
    name: optionalText,
  })
  .catch({});
const answered = z.object({ id: optionalText, code: optionalText }).catch({});

export function originOf(request: FastifyRequest): Origin {
  return { address: clip(request.ip, 64), requestId: request.id };
}

/** Turns a request that may change something into an audit entry, and its answer into that entry's outcome. */
@Injectable()
export class RequestRecorder implements OnModuleInit {
  private readonly entries = new WeakMap<FastifyRequest, string>();

  constructor(
    private readonly auditLog: AuditLog,
    private readonly db: Database,
    private readonly host: HttpAdapterHost,
    private readonly log: Log,
  ) {}

  onModuleInit(): void {
    this.host.httpAdapter.getInstance<FastifyInstance>().addHook('onSend', (request, reply, payload, done) => {
      const entryId = this.entries.get(request);
      if (!entryId) return done(null, payload);
      this.entries.delete(request);
      const isJson = typeof payload === 'string' && String(reply.getHeader('content-type')).includes('json');
      void this.finish(entryId, reply.statusCode, isJson ? payload : '{}').then(() => done(null, payload));
    });
  }

  /** `more` joins the request's own fields in the entry's details. */
  async begin(request: FastifyRequest, { name, role }: Operator, more: object = {}): Promise<void> {
    const body = explained.parse(request.body);
    const header = request.headers['audit-reason'];
    const action = `${request.method} ${request.routeOptions.url?.replace('/api/v1/admin', '')}`;
    const entryId = await this.auditLog.append(this.db, {
      operator: name,
      role,
      action,
      target:
        Object.values(request.params as Record<string, string>).join('/') ||
        (body.orderNo ?? body.buyerId ?? body.name),
      details: { ...(request.query as object), ...(typeof request.body === 'object' ? request.body : {}), ...more },
      reason: body.reason ?? body.note ?? (typeof header === 'string' ? unescape(header) : undefined),
      reasonIsReference: action.endsWith('/mark-paid'),
      ...originOf(request),
    });
    this.entries.set(request, entryId);
  }

  private async finish(entryId: string, status: number, json: string): Promise<void> {
    try {
      const { id, code } = answered.parse(JSON.parse(json));
      await this.auditLog.conclude(this.db, entryId, status < 400 ? { status, resultId: id } : { status, code });
    } catch (error) {
      // The change has happened and is on record, so the operator still gets the answer.
      this.log.error('audit outcome not recorded', { entryId, status, error });
    }
  }
}
