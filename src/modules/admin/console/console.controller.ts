import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { fastifyStatic } from '@fastify/static';
import { Controller, Get, Res, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { notFound } from '../../../platform/errors.js';
import { Settings } from '../../../platform/settings.js';
import { singleSignOnSettings } from '../settings.js';

/** The same folder whether this file runs from src/ or from dist/. */
const BUILT = new URL('../../../../dist/console/', import.meta.url);
/** Where vite.config.js leaves room for the nonce. */
const NONCE_PLACEHOLDER = '__NONCE__';
/** The sign-in form must know whether to offer it, and can read no operator route yet. */
const SINGLE_SIGN_ON_PLACEHOLDER = '__SINGLE_SIGN_ON__';

/** The component library writes its theme into a style element, which is all that the nonce opens. */
function policy(nonce: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self'",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** Serves the console's files. They hold no data: that comes from the operator routes, behind their guard. */
@ApiExcludeController()
@Controller()
export class ConsoleController implements OnModuleInit {
  constructor(
    private readonly host: HttpAdapterHost,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    void this.host.httpAdapter.getInstance<FastifyInstance>().register(fastifyStatic, {
      root: fileURLToPath(new URL('assets', BUILT)),
      prefix: '/admin/assets/',
      decorateReply: false,
      // A file's name holds the hash of its content.
      immutable: true,
      maxAge: '1y',
    });
  }

  @Get(['admin', 'admin/*'])
  async page(@Res() reply: FastifyReply): Promise<void> {
    const html = await readFile(new URL('index.html', BUILT), 'utf8').catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ENOENT' ? notFound('CONSOLE_NOT_BUILT', 'Build the console with `npm run build`.') : error;
    });
    const singleSignOn = singleSignOnSettings(this.settings).OIDC_ISSUER !== undefined;
    const nonce = randomBytes(16).toString('base64');
    await reply
      .type('text/html; charset=utf-8')
      .headers({
        'content-security-policy': policy(nonce),
        'cache-control': 'no-store',
        'referrer-policy': 'no-referrer',
        'cross-origin-opener-policy': 'same-origin',
      })
      .send(html.replaceAll(NONCE_PLACEHOLDER, nonce).replace(SINGLE_SIGN_ON_PLACEHOLDER, String(singleSignOn)));
  }
}
