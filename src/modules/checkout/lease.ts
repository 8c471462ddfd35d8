import type { Settings } from '../../platform/settings.js';

/** How long a job may work on one row before another instance may try: a lookup's three tries, and one call more. */
export function gatewayLeaseMs({ GATEWAY_TIMEOUT_MS }: Settings): number {
  return 4 * GATEWAY_TIMEOUT_MS;
}
