import { Catch, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Refusal } from '../../../platform/errors.js';
import { languageOf, type Language } from '../../../platform/http/pages.js';
import { statusOf } from '../../../platform/http/problem.js';
import { Log } from '../../../platform/log.js';
import { Settings } from '../../../platform/settings.js';
import { sendPage } from './page.js';
import { TEXTS } from './texts.js';
import { headline, troubleView } from './views.js';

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
    const { title, gone } = this.wording(language);
    const main = status < 500 ? headline('gone', gone) : troubleView(TEXTS[language]);
    return sendPage(host.switchToHttp().getResponse<FastifyReply>(), status, {
      language,
      shop: this.settings,
      title,
      main,
    });
  }

  protected wording(language: Language): { title: string; gone: string[] } {
    return { title: TEXTS[language].checkout, gone: TEXTS[language].gone };
  }
}
