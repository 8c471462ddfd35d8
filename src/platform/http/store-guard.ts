import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { invariant, Refusal } from '../errors.js';
import type { Sender } from '../keys/key-requests.js';
import { namesOrder, scopeOf, storePath } from '../keys/scopes.js';
import { StoreKeys } from '../keys/store-keys.js';
import { audienceOf } from './audience.js';

export type StoreRequest = FastifyRequest & { sender?: Sender };

export function bearerToken(request: FastifyRequest): string | null {
  return /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? null;
}

/**
 * Stands before every storefront route. It runs before an idempotency key is looked at, and a stored answer is given
 * only on the route that stored it, so a repeat shows a key nothing that its scopes forbid.
 */
@Injectable()
export class StoreGuard implements CanActivate {
  constructor(private readonly keys: StoreKeys) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    const request = context.switchToHttp().getRequest<StoreRequest>();
    const route = request.routeOptions.url ?? '';
    return audienceOf(route) !== 'store' || this.admit(request, storePath(route));
  }

  private async admit(request: StoreRequest, path: string): Promise<boolean> {
    const key = await this.keys.identify(bearerToken(request) ?? '');
    if (!key) {
      const detail = 'Send a store key that has not been revoked, as "Authorization: Bearer <key>".';
      throw new Refusal('unauthenticated', 'UNAUTHENTICATED', detail);
    }
    const scope = scopeOf(path);
    invariant(scope, `${path} has a row in platform/keys/scopes.ts`);
    if (!key.scopes.includes(scope)) {
      throw new Refusal('forbidden', 'SCOPE_MISSING', `The key ${key.name} lacks the scope ${scope}.`, { scope });
    }
    request.sender = { key, route: `${request.method} ${path}`, orderNo: namesOrder(path) ? orderNoIn(request) : null };
    return true;
  }
}

/** The body has not been validated yet. */
function orderNoIn({ params, body }: FastifyRequest): string | null {
  type Naming = { orderNo?: unknown } | null | undefined;
  const orderNo = (params as Naming)?.orderNo ?? (body as Naming)?.orderNo;
  return typeof orderNo === 'string' ? orderNo : null;
}
