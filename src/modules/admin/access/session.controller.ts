import { Body, Controller, Delete, Get, Post, Put, Req, Res } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Allow, ROLES } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { text } from '../../../platform/schemas.js';
import { Settings } from '../../../platform/settings.js';
import { originOf } from '../audit-log/request-recorder.js';
import type { Caller } from './credentials.js';
import { Calling } from './operator-guard.js';
import { newPassword } from './passwords.js';
import { Permissions } from './permissions.js';
import { csrfTokenFor, sessionCookie } from './session-cookie.js';
import { ChangeOwnPassword, SignIn, SignOut } from './sessions.js';

const signIn = z.strictObject({ name: text(64), password: text(200) });
const passwordChange = z.strictObject({ currentPassword: text(200), newPassword });

const sessionView = z
  .object({
    operator: z.object({
      id: z.string(),
      name: z.string(),
      role: z.enum(ROLES),
      holders: z.array(z.string()).describe('Everybody whom this caller counts as in a two-person approval.'),
    }),
    csrfToken: z.string().nullable().describe('Send it as `X-CSRF-Token` with every change. Null for an API token.'),
    expiresAt: z.iso.datetime().nullable(),
    paymentMode: z.enum(['test', 'live']),
    allowedRoutes: z.array(z.string()).describe('What the role may call, such as `POST /approvals/{id}/approve`.'),
  })
  .meta({ id: 'Session' });
export type SessionView = z.infer<typeof sessionView>;

@ApiTags('Operators')
@Controller('api/v1/admin/session')
export class SessionController {
  constructor(
    private readonly commands: CommandBus,
    private readonly permissions: Permissions,
    private readonly settings: Settings,
  ) {}

  @Post()
  @ApiOperation({ security: [] })
  @Documented(
    'Sign in to the console',
    { 201: sessionView },
    'Sets an HttpOnly cookie. 401 `WRONG_PASSWORD`; 429 `TOO_MANY_ATTEMPTS`.',
  )
  async signIn(
    @Body({ schema: signIn }) { name, password }: z.infer<typeof signIn>,
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SessionView> {
    const caller = await this.commands.execute(new SignIn(name, password, originOf(request)));
    this.setCookie(reply, caller.secret);
    return this.current(caller);
  }

  @Get()
  @Documented('Who is signed in', { 200: sessionView })
  current(@Calling() { operator, kind, secret, expiresAt }: Caller): SessionView {
    return {
      operator,
      csrfToken: kind === 'SESSION' ? csrfTokenFor(secret) : null,
      expiresAt: expiresAt?.toISOString() ?? null,
      paymentMode: this.settings.PAYMENT_MODE,
      allowedRoutes: this.permissions.routesOpenTo(operator.role),
    };
  }

  @Delete()
  @Allow(...ROLES)
  @Documented('Sign out', { 204: null })
  async signOut(@Calling() caller: Caller, @Res({ passthrough: true }) reply: FastifyReply): Promise<void> {
    await this.commands.execute(new SignOut(caller));
    this.setCookie(reply, null);
  }

  @Put('password')
  @Allow(...ROLES)
  @Documented('Change your own password', { 204: null }, 'Ends your other sessions.')
  changePassword(
    @Body({ schema: passwordChange }) passwords: z.infer<typeof passwordChange>,
    @Calling() caller: Caller,
    @Req() request: FastifyRequest,
  ): Promise<void> {
    return this.commands.execute(new ChangeOwnPassword(caller, passwords, originOf(request).address));
  }

  private setCookie(reply: FastifyReply, secret: string | null): void {
    const secure = reply.request.protocol === 'https' || (this.settings.PUBLIC_URL?.startsWith('https:') ?? false);
    reply.header('set-cookie', sessionCookie(secret, secure));
  }
}
