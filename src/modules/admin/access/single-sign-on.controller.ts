import { Controller, Get, Query, Req, Res } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiExcludeController } from '@nestjs/swagger';
import { parse, serialize } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { describeError, Refusal } from '../../../platform/errors.js';
import { Log } from '../../../platform/log.js';
import { Settings } from '../../../platform/settings.js';
import { originOf } from '../audit-log/request-recorder.js';
import { SIGNING_IN_MS } from './credentials.js';
import { CALLBACK_PATH, challengeSchema, IdentityProvider } from './identity-provider.js';
import { isSecure, setSessionCookie } from './session-cookie.js';
import { SignInAs } from './single-sign-on.js';

const COOKIE = 'tongbo_sso';

/** Only a page of the console, so that a link cannot send an operator elsewhere after signing in. */
const consolePage = z
  .string()
  .max(1000)
  .regex(/^\/admin(\/[\w%-][\w%.~-]*)*\/?(\?[!-~]*)?$/)
  .catch('/admin');
const departure = challengeSchema.extend({ next: consolePage });

/** The browser's way to the provider and back. A failure leads to the sign-in form, with its code in `?sso=`. */
@ApiExcludeController()
@Controller()
export class SingleSignOnController {
  constructor(
    private readonly provider: IdentityProvider,
    private readonly commands: CommandBus,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  @Get('admin/sso')
  leave(@Query('next') next: unknown, @Res() reply: FastifyReply): Promise<void> {
    return this.redirect(reply, async () => {
      const { url, challenge } = await this.provider.begin();
      const kept = new URLSearchParams({ ...challenge, next: consolePage.parse(next) });
      this.setCookie(reply, kept.toString(), SIGNING_IN_MS / 1000);
      return url;
    });
  }

  @Get(CALLBACK_PATH)
  comeBack(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    return this.redirect(reply, async () => {
      this.setCookie(reply, '', 0);
      const kept = new URLSearchParams(parse(request.headers.cookie ?? '')[COOKIE]);
      const { data } = departure.safeParse(Object.fromEntries(kept));
      if (!data)
        throw new Refusal('forbidden', 'SSO_EXPIRED', 'This browser began no sign-in, or began it too long ago.');
      const identity = await this.provider.finish(new URL(request.url, this.provider.redirectUri).search, data);
      const caller = await this.commands.execute(new SignInAs(identity, originOf(request)));
      setSessionCookie(reply, caller.secret, this.settings);
      return data.next;
    });
  }

  private async redirect(reply: FastifyReply, destination: () => Promise<string>): Promise<void> {
    const url = await destination().catch((error: unknown) => {
      // The provider's own word, such as `invalid_client`, is what tells an admin which setting is wrong.
      const { error: answer, cause } = error as { error?: string; cause?: unknown };
      const because = cause instanceof Error ? describeError(cause) : undefined;
      this.log.warn('single sign-on failed', { reason: describeError(error), because, answer });
      return `/admin?sso=${error instanceof Refusal ? error.code : 'SSO_FAILED'}`;
    });
    await reply.headers({ 'cache-control': 'no-store', 'referrer-policy': 'no-referrer' }).redirect(url, 303);
  }

  /** Lax, because the browser must send it when it arrives from the provider's site. */
  private setCookie(reply: FastifyReply, value: string, maxAge: number): void {
    const secure = isSecure(reply.request, this.settings);
    reply.header(
      'set-cookie',
      serialize(COOKIE, value, { path: CALLBACK_PATH, httpOnly: true, sameSite: 'lax', secure, maxAge }),
    );
  }
}
