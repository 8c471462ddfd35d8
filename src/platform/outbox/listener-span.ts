import { inSpan, onBehalfOf } from '../tracing/spans.js';
import type { Delivery } from './line.js';

/** Shows a listener's work in the trace of each event that it is done for. */
export function inListenerSpan<T>(listener: string, batch: Delivery[], work: () => Promise<T>): Promise<T> {
  const only = batch.length === 1 ? batch[0]?.event : undefined;
  const attributes = {
    'messaging.consumer.group.name': listener,
    'messaging.batch.message_count': only ? undefined : batch.length,
    'messaging.destination.name': only?.type,
    'messaging.message.id': only?.id,
  };
  return onBehalfOf(batch, () => inSpan(() => ({ name: `process ${listener}`, kind: 'consumer', attributes }), work));
}
