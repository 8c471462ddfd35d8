import { readFileSync } from 'node:fs';
import { Catch, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Refusal } from '../../../platform/errors.js';
import { html, raw, type Html } from '../../../platform/html.js';
import { keepPrivate, languageOf, type Language } from '../../../platform/http/pages.js';
import { statusOf } from '../../../platform/http/problem.js';
import { Log } from '../../../platform/log.js';
import { TEXTS } from './texts.js';

export interface Screen {
  title: string;
  main: Html;
}

const STYLE = raw(`<style>${readFileSync(new URL('assets/seller.css', import.meta.url), 'utf8')}</style>`);

/** The page runs no script and loads nothing. */
const POLICY = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`;

export async function sendScreen(
  reply: FastifyReply,
  language: Language,
  { title, main }: Screen,
  home?: Html,
): Promise<void> {
  const other = language === 'ko' ? 'en' : 'ko';
  const page = html`<!doctype html>
    <html lang="${language}">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        <link rel="icon" href="data:," />
        ${STYLE}
      </head>
      <body>
        <header>
          <span>${home}</span><a href="?lang=${other}" lang="${other}">${TEXTS[language].otherLanguage}</a>
        </header>
        <main>
          <h1>${title}</h1>
          ${main}
        </main>
      </body>
    </html>`;
  await keepPrivate(reply)
    .type('text/html; charset=utf-8')
    .header('content-security-policy', POLICY)
    .send(String(page));
}

/** An expired link and another seller's id look the same. */
@Catch()
export class PortalErrors implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): Promise<void> {
    if (!(error instanceof Refusal)) this.log.error('request failed', { error });
    const [http, status] = [host.switchToHttp(), statusOf(error)];
    const language = languageOf(http.getRequest<FastifyRequest>());
    const [title = '', advice] = TEXTS[language][status === 400 || status === 404 ? 'gone' : 'trouble'];
    return sendScreen(http.getResponse<FastifyReply>().code(status), language, { title, main: html`<p>${advice}</p>` });
  }
}
