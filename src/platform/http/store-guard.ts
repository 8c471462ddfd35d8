import { hash, timingSafeEqual } from 'node:crypto';
import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Refusal } from '../errors.js';
import { Settings } from '../settings.js';
import { audienceOf } from './audience.js';

export function bearerToken(request: FastifyRequest): string | null {
  return /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? null;
}

// Digests have one length, which a constant-time comparison needs.
const digest = (key: string): Buffer => hash('sha256', key, 'buffer');

@Injectable()
export class StoreGuard implements CanActivate {
  private readonly keys: Buffer[];

  constructor(settings: Settings) {
    this.keys = settings.STORE_API_KEY.map(digest);
  }

  canActivate(context: ExecutionContext): boolean {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    if (audienceOf(request.routeOptions.url) !== 'store') return true;
    const offered = digest(bearerToken(request) ?? '');
    if (this.keys.some((key) => timingSafeEqual(key, offered))) return true;
    throw new Refusal('unauthenticated', 'UNAUTHENTICATED', 'Send the store key as "Authorization: Bearer <key>".');
  }
}
