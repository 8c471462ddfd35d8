/** What every route of the shop reads from a request, and how it answers. */
import { createHash } from 'node:crypto';
import { parse, serialize } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Html } from '../platform/html.js';
import { TEXTS, type Texts } from './texts.js';

export const COOKIE = { path: '/', httpOnly: true, sameSite: 'lax', maxAge: 365 * 86_400 } as const;

/** Each form has a field that differs from one use to the next, so only a double click repeats a key. */
export function keyOf({ url, body }: FastifyRequest, ...more: string[]): { idempotencyKey: string } {
  const parts = JSON.stringify([url, body, ...more]);
  return { idempotencyKey: createHash('sha256').update(parts).digest('hex') };
}

export function formOf({ body }: FastifyRequest): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(body as string | undefined));
}

export function textsOf({ query, headers }: FastifyRequest, reply: FastifyReply): Texts {
  const language = z.enum(['ko', 'en']);
  const asked = language.safeParse((query as { lang?: unknown }).lang).data;
  if (asked) reply.header('set-cookie', serialize('example_language', asked, COOKIE));
  const kept = language.safeParse(parse(headers.cookie ?? '').example_language).data;
  return TEXTS[asked ?? kept ?? (headers['accept-language']?.startsWith('ko') ? 'ko' : 'en')];
}

export async function send(reply: FastifyReply, page: Html): Promise<FastifyReply> {
  return reply
    .type('text/html; charset=utf-8')
    .headers({ 'cache-control': 'no-store', 'content-security-policy': "default-src 'self'; img-src data:" })
    .send(String(page));
}
