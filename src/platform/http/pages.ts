/** What the pages behind a secret link have in common. */
import type { FastifyReply, FastifyRequest } from 'fastify';

export type Language = 'ko' | 'en';

/** The reader's own choice, else Korean for a browser that prefers it or says nothing, else English. */
export function languageOf({ query, headers }: FastifyRequest): Language {
  // A malformed address has no query.
  const lang = (query as { lang?: unknown } | null)?.lang;
  if (lang === 'ko' || lang === 'en') return lang;
  return /^(ko\b|\*)/i.test(headers['accept-language'] ?? 'ko') ? 'ko' : 'en';
}

/** The address holds the token, so no answer is stored or indexed, and no other site learns more than the origin. */
export function keepPrivate(reply: FastifyReply): FastifyReply {
  return reply.headers({ 'cache-control': 'no-store', 'referrer-policy': 'strict-origin', 'x-robots-tag': 'noindex' });
}
