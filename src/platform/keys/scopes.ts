export const SCOPES = [
  'orders',
  'refunds',
  'points',
  'stock',
  'sellers',
  'subscriptions',
  'events',
  'privacy',
  'any-buyer',
] as const;
export type Scope = (typeof SCOPES)[number];

/**
 * The scope that each storefront route takes, by its path under `/api/v1`. A final `*` stands for any ending. No key can
 * call a route that is missing here. The routes under `/orders` are listed one by one, because some give money back.
 */
const ROUTE_SCOPES: Record<string, Exclude<Scope, 'any-buyer'>> = {
  '/orders': 'orders',
  '/orders/:orderNo': 'orders',
  '/orders/:orderNo/cash-receipt': 'orders',
  '/orders/:orderNo/check': 'orders',
  '/orders/:orderNo/confirm-purchase': 'orders',
  '/orders/:orderNo/escrow-schedule': 'orders',
  '/payments/confirm': 'orders',
  '/wallet/top-ups': 'orders',

  // Canceling a paid order refunds it.
  '/orders/:orderNo/cancel': 'refunds',
  '/orders/:orderNo/refunds': 'refunds',
  '/orders/:orderNo/refunds/preview': 'refunds',

  '/points': 'points',
  '/points/grants': 'points',
  '/points/history': 'points',
  '/wallet': 'points',
  '/wallet/history': 'points',

  '/stock/*': 'stock',
  '/sellers/*': 'sellers',

  '/billing-*': 'subscriptions',
  '/plans*': 'subscriptions',
  '/subscriptions*': 'subscriptions',

  '/events*': 'events',
  '/personal-data/erase': 'privacy',
};

const FAMILIES = Object.keys(ROUTE_SCOPES).filter((path) => path.endsWith('*'));

/** The path under `/api/v1` of a route as it is registered, or as the reference spells it. */
export function storePath(route: string): string {
  return route.slice('/api/v1'.length).replace(/\{(\w+)\}/g, ':$1');
}

export function scopeOf(path: string): Scope | undefined {
  return ROUTE_SCOPES[path] ?? ROUTE_SCOPES[FAMILIES.find((family) => path.startsWith(family.slice(0, -1))) ?? ''];
}

/** On these routes the order says who the buyer is, so a key with `any-buyer` need not. */
export function namesOrder(path: string): boolean {
  return path.startsWith('/orders/:orderNo') || path === '/payments/confirm';
}
