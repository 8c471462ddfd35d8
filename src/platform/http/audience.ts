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
