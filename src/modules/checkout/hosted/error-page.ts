import { Catch, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Refusal } from '../../../platform/errors.js';
import { languageOf } from '../../../platform/http/pages.js';
import { statusOf } from '../../../platform/http/problem.js';
import { Log } from '../../../platform/log.js';
import { Settings } from '../../../platform/settings.js';
import { sendPage } from './page.js';
import { TEXTS } from './texts.js';
import { goneView, troubleView } from './views.js';

/** For the routes that a person sees. Neither page tells anything about an order. */
@Catch()
export class ErrorPage implements ExceptionFilter {
  constructor(
    private readonly log: Log,
    private readonly settings: Settings,
  ) {}

  catch(error: unknown, host: ArgumentsHost): Promise<void> {
    const status = statusOf(error);
    if (!(error instanceof Refusal)) this.log.error('request failed', { error });
    const language = languageOf(host.switchToHttp().getRequest<FastifyRequest>());
    const texts = TEXTS[language];
    const main = status < 500 ? goneView(texts) : troubleView(texts);
    return sendPage(host.switchToHttp().getResponse<FastifyReply>(), status, {
      language,
      shop: this.settings,
      title: texts.checkout,
      main,
    });
  }
}
