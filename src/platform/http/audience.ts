import type { FastifyRequest } from 'fastify';

export type Audience = 'store' | 'operator' | 'gateway' | 'public';

/**
 * Who a route is for follows from where it is registered, so that none can be left open by a forgotten decorator.
 * Pass the registered pattern, never the requested URL, which a caller can spell in many ways.
 */
export function audienceOf(route = ''): Audience {
  if (route.startsWith('/api/v1/admin') || route === '/metrics') return 'operator';
  if (route.startsWith('/api/v1/webhooks/')) return 'gateway';
  return route.startsWith('/api/') ? 'store' : 'public';
}

/** The one operator route that takes no token or session. */
export function isSignIn({ method, routeOptions }: FastifyRequest): boolean {
  return method === 'POST' && routeOptions.url === '/api/v1/admin/session';
}
