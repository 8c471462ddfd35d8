/**
 * How the rest of the code makes spans. This file loads nothing of OpenTelemetry, and while tracing is off each
 * function only calls its work. A span holds just what its caller names: no URL, no SQL text and no error's message,
 * since any of those can hold a secret or a person's data.
 */

export type Attributes = Record<string, string | number | undefined>;

export interface SpanDraft {
  name: string;
  kind: 'server' | 'client' | 'consumer' | 'internal';
  attributes?: Attributes;
}

/** A place in a trace, as the W3C header `traceparent` writes it. Null stands for none. */
export type Traceparent = string | null;

export interface OpenSpan {
  /** Spans that `work` makes are children of this one. */
  enter<T>(work: () => T): T;
  /** With `errorType`, the span has failed. */
  end(attributes?: Attributes, errorType?: string): void;
}

export interface Tracer {
  /** The spans that the running code works for. A shared commit or a batch of events works for several. */
  current(): string[];
  under<T>(parents: string[], work: () => T): T;
  /** Opens the span once under each parent, or as the root of a new trace if there is none. */
  open(draft: SpanDraft, parents: string[], startedMsAgo?: number): OpenSpan;
}

let tracer: Tracer | undefined;

/** Switches tracing on for the process, and returns the function that switches it off. */
export function useTracer(given: Tracer): () => void {
  tracer = given;
  return () => {
    if (tracer === given) tracer = undefined;
  };
}

/** To be kept with work that is done later or elsewhere, and handed to `onBehalfOf` or a receiver. */
export function currentTrace(): Traceparent {
  return tracer?.current()[0] ?? null;
}

/** Puts the spans that `work` makes into these traces, in place of the caller's. */
export function onBehalfOf<T>(owners: readonly { traceparent: Traceparent }[], work: () => T): T {
  if (!tracer) return work();
  return tracer.under([...new Set(owners.flatMap(({ traceparent }) => traceparent ?? []))], work);
}

/** Runs `work` in a span of the current trace. Outside a trace there is no span, so idle polling leaves none. */
export function inSpan<T>(draft: () => SpanDraft, work: () => Promise<T>): Promise<T> {
  const parents = tracer?.current();
  return tracer && parents?.length ? runIn(tracer.open(draft(), parents), work) : work();
}

/** Runs `work` as a trace of its own. */
export function inNewTrace<T>(draft: () => SpanDraft, work: () => Promise<T>): Promise<T> {
  return tracer ? runIn(tracer.open(draft(), []), work) : work();
}

/** Adds something that has just ended to the current trace. */
export function recordSpan(draft: () => SpanDraft, durationMs: number, errorType?: string): void {
  const parents = tracer?.current();
  if (parents?.length) tracer?.open(draft(), parents, durationMs).end({}, errorType);
}

async function runIn<T>(span: OpenSpan, work: () => Promise<T>): Promise<T> {
  try {
    const result = await span.enter(work);
    span.end();
    return result;
  } catch (error) {
    span.end({}, error instanceof Error ? error.constructor.name : 'Error');
    throw error;
  }
}
