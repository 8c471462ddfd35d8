import { readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { audienceOf } from '../http/audience.js';
import { scopeOf, storePath } from './scopes.js';

// The reference has every route, because `npm run openapi -- --check` fails when it is stale.
const { paths } = JSON.parse(readFileSync('docs/openapi.json', 'utf8')) as { paths: object };

it('gives every storefront route a scope', () => {
  const routes = Object.keys(paths).filter((route) => audienceOf(route) === 'store');

  expect(routes.length).toBeGreaterThan(20);
  expect(routes.filter((route) => !scopeOf(storePath(route)))).toEqual([]);
});

it.each([
  ['/orders/:orderNo/cancel', 'refunds'],
  ['/billing-methods/:id', 'subscriptions'],
  ['/subscriptions', 'subscriptions'],
  ['/orders/:orderNo/unlisted', undefined],
])('gives %s the scope %s', (path, scope) => {
  expect(scopeOf(path)).toBe(scope);
});
