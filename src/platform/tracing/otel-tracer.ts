import { AsyncLocalStorage } from 'node:async_hooks';
import { ROOT_CONTEXT, SpanKind, SpanStatusCode, trace, type Context, type Span } from '@opentelemetry/api';
import { parseTraceParent, setGlobalErrorHandler } from '@opentelemetry/core';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import type { OpenSpan, SpanDraft, Tracer } from './spans.js';

const KINDS = {
  server: SpanKind.SERVER,
  client: SpanKind.CLIENT,
  consumer: SpanKind.CONSUMER,
  internal: SpanKind.INTERNAL,
};

/** One for the process, however many servers it runs. */
const currentParents = new AsyncLocalStorage<string[]>();

export interface Collector {
  url: string;
  protocol: 'http/protobuf' | 'http/json';
}

/**
 * The only file that loads the OpenTelemetry SDK. The SDK reads the other `OTEL_*` variables itself: the headers, the
 * sampler, the resource and the sizes of batches.
 */
export class OtelTracer implements Tracer {
  private readonly provider: BasicTracerProvider;

  constructor({ url, protocol }: Collector, onExportError: (error: unknown) => void) {
    const exporter = protocol === 'http/json' ? new JsonExporter({ url }) : new ProtobufExporter({ url });
    this.provider = new BasicTracerProvider({
      resource: defaultResource()
        .merge(resourceFromAttributes({ 'service.name': 'tongbo' }))
        .merge(detectResources({ detectors: [envDetector] })),
      spanProcessors: [new BatchSpanProcessor(exporter)],
    });
    setGlobalErrorHandler(onExportError);
  }

  current(): string[] {
    return currentParents.getStore() ?? [];
  }

  under<T>(parents: string[], work: () => T): T {
    return currentParents.run(parents, work);
  }

  open({ name, kind, attributes }: SpanDraft, parents: string[], startedMsAgo?: number): OpenSpan {
    const startTime = startedMsAgo === undefined ? undefined : Date.now() - startedMsAgo;
    const contexts = parents.length > 0 ? parents.map(contextOf) : [ROOT_CONTEXT];
    const tracer = this.provider.getTracer('tongbo');
    const spans = contexts.map((parent) =>
      tracer.startSpan(name, { kind: KINDS[kind], attributes, startTime }, parent),
    );
    return {
      enter: (work) => this.under(spans.map(traceparentOf), work),
      end(more = {}, errorType) {
        for (const span of spans) {
          span.setAttributes({ ...more, 'error.type': errorType });
          if (errorType) span.setStatus({ code: SpanStatusCode.ERROR });
          span.end();
        }
      },
    };
  }

  /** Sends the spans that are still waiting. */
  close(): Promise<void> {
    return this.provider.shutdown();
  }
}

/** A malformed header starts a new trace. */
function contextOf(traceparent: string): Context {
  const parent = parseTraceParent(traceparent);
  return parent ? trace.setSpanContext(ROOT_CONTEXT, parent) : ROOT_CONTEXT;
}

function traceparentOf(span: Span): string {
  const { traceId, spanId, traceFlags } = span.spanContext();
  return `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, '0')}`;
}
