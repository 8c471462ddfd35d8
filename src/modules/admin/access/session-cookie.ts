import { createHmac, hash, timingSafeEqual } from 'node:crypto';
import { parse, serialize } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Settings } from '../../../platform/settings.js';

const NAME = 'tongbo_session';

export function sessionSecretOf(request: FastifyRequest): string | undefined {
  return parse(request.headers.cookie ?? '')[NAME];
}

export function isSecure(request: FastifyRequest, settings: Settings): boolean {
  return request.protocol === 'https' || (settings.PUBLIC_URL?.startsWith('https:') ?? false);
}

/** Null clears it. It ends with the browser, and the server ends the session sooner than most browsers close. */
export function setSessionCookie(reply: FastifyReply, secret: string | null, settings: Settings): void {
  const secure = isSecure(reply.request, settings);
  const attributes = { path: '/api/v1/admin', httpOnly: true, sameSite: 'strict', secure } as const;
  reply.header(
    'set-cookie',
    serialize(NAME, secret ?? '', secret === null ? { ...attributes, maxAge: 0 } : attributes),
  );
}

/**
 * SameSite does not keep out a sibling subdomain, such as the storefront. Such a page can make the browser send the
 * cookie, but can neither read this token nor work it out.
 */
export function csrfTokenFor(sessionSecret: string): string {
  return createHmac('sha256', sessionSecret).update('csrf').digest('base64url');
}

export function carriesCsrfToken(request: FastifyRequest, sessionSecret: string): boolean {
  const offered = String(request.headers['x-csrf-token']);
  return timingSafeEqual(hash('sha256', offered, 'buffer'), hash('sha256', csrfTokenFor(sessionSecret), 'buffer'));
}
