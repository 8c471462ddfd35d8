import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { describeError } from '../errors.js';
import { audienceOf } from '../http/audience.js';
import { Log } from '../log.js';
import { Settings } from '../settings.js';
import type { Collector } from './otel-tracer.js';
import { useTracer, type OpenSpan, type Tracer } from './spans.js';

/** What a monitor calls every few seconds. */
const UNTRACED = /^\/(health\/|metrics$)/;

/** Switches traces on if the settings name a collector. Otherwise it loads nothing and adds no hook. */
@Injectable()
export class Tracing implements OnModuleInit, OnApplicationShutdown {
  private stop?: () => Promise<void>;

  constructor(
    private readonly settings: Settings,
    private readonly host: HttpAdapterHost,
    private readonly log: Log,
  ) {}

  async onModuleInit(): Promise<void> {
    const collector = this.collector();
    if (!collector) return;
    const { OtelTracer } = await import('./otel-tracer.js');
    const warn = (error: unknown): void => this.log.warn('spans were not exported', { reason: describeError(error) });
    const tracer = new OtelTracer(collector, warn);
    const switchOff = useTracer(tracer);
    this.stop = () => {
      switchOff();
      return tracer.close().catch(warn);
    };
    traceRequests(this.host.httpAdapter.getInstance<FastifyInstance>(), tracer);
  }

  async onApplicationShutdown(): Promise<void> {
    await this.stop?.();
  }

  /** A cluster may give these variables to every program that it runs, so one that we cannot use stops no payments. */
  private collector(): Collector | null {
    const { OTEL_EXPORTER_OTLP_ENDPOINT: base, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: own } = this.settings;
    const url = own ?? (base && `${base.replace(/\/+$/, '')}/v1/traces`);
    const exporters = this.settings.OTEL_TRACES_EXPORTER.split(',').map((name) => name.trim());
    if (!url || this.settings.OTEL_SDK_DISABLED.toLowerCase() === 'true' || !exporters.includes('otlp')) return null;

    const protocol = this.settings.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL ?? this.settings.OTEL_EXPORTER_OTLP_PROTOCOL;
    if (protocol !== 'http/protobuf' && protocol !== 'http/json') {
      this.log.error('traces are off: OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf or http/json', { protocol });
    } else if (!/^https?:/.test(url) || !URL.canParse(url)) {
      this.log.error('traces are off: OTEL_EXPORTER_OTLP_ENDPOINT must be an http(s) URL');
    } else {
      return { url, protocol };
    }
    return null;
  }
}

function traceRequests(fastify: FastifyInstance, tracer: Tracer): void {
  const spans = new WeakMap<FastifyRequest, OpenSpan>();
  fastify.addHook('onRequest', (request, reply, done) => {
    // The route's pattern, never the URL, which may hold a link's token or a buyer's email.
    const route = request.routeOptions.url;
    if (!route || UNTRACED.test(route)) return done();
    // A buyer's browser has no say in which trace it joins, or in whether that is sampled.
    const given = audienceOf(route) === 'store' ? request.headers.traceparent : undefined;
    const attributes = { 'http.request.method': request.method, 'http.route': route, 'tongbo.request_id': request.id };
    const span = tracer.open(
      { name: `${request.method} ${route}`, kind: 'server', attributes },
      typeof given === 'string' ? [given] : [],
    );
    spans.set(request, span);
    reply.raw.once('close', () => {
      const { statusCode, writableEnded } = reply.raw;
      if (!writableEnded) span.end({}, 'connection_closed');
      else span.end({ 'http.response.status_code': statusCode }, statusCode >= 500 ? String(statusCode) : undefined);
    });
    done();
  });
  // The span is entered only here, because reading the body loses the asynchronous context.
  fastify.addHook('preHandler', (request, _, done) => {
    const span = spans.get(request);
    if (span) span.enter(done);
    else done();
  });
}
