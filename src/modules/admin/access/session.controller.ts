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
import { BeginEnrolment, ConfirmEnrolment, enrolmentView, GiveCode, type EnrolmentView } from './second-factor.js';
import { OpenDuring, SECOND_STEPS } from './second-step.js';
import { csrfTokenFor, setSessionCookie } from './session-cookie.js';
import { ChangeOwnPassword, SignIn, SignOut } from './sessions.js';

const signIn = z.strictObject({ name: text(64), password: text(200) });
const oneTimeCode = z.strictObject({ code: text(40) });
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
    secondStep: z
      .enum(SECOND_STEPS)
      .nullable()
      .describe('What the session must still do. Until then, other routes answer 403 `SECOND_FACTOR_REQUIRED`.'),
    recoveryCodesLeft: z.int().nullable().describe('Null if the operator has no authenticator.'),
    paymentMode: z.enum(['test', 'live']),
    allowedRoutes: z.array(z.string()).describe('What the role may call, such as `POST /approvals/{id}/approve`.'),
  })
  .meta({ id: 'Session' });
export type SessionView = z.infer<typeof sessionView>;

const enrolledView = z.object({
  session: sessionView,
  recoveryCodes: z.array(z.string()).describe('Shown this once. Each can take the place of a code, once.'),
});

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
    'Sets an HttpOnly cookie. `secondStep` says whether more is needed. 401 `WRONG_PASSWORD`; 429 `TOO_MANY_ATTEMPTS`.',
  )
  async signIn(
    @Body({ schema: signIn }) { name, password }: z.infer<typeof signIn>,
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SessionView> {
    return this.enter(reply, await this.commands.execute(new SignIn(name, password, originOf(request))));
  }

  @Post('code')
  @Allow(...ROLES)
  @OpenDuring('CODE')
  @Documented(
    "Finish signing in with an authenticator's code, or a recovery code",
    { 200: sessionView },
    'Replaces the cookie and the CSRF token. 403 `WRONG_CODE`; 429 `TOO_MANY_ATTEMPTS`.',
  )
  async giveCode(
    @Body({ schema: oneTimeCode }) { code }: z.infer<typeof oneTimeCode>,
    @Calling() caller: Caller,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SessionView> {
    return this.enter(reply, await this.commands.execute(new GiveCode(caller, code)));
  }

  @Post('authenticator')
  @Allow(...ROLES)
  @OpenDuring('ENROLMENT')
  @Documented(
    'Begin to set up an authenticator',
    { 201: enrolmentView },
    '403 `SIGN_IN_AGAIN` for a token, and for a session that is more than 15 minutes old.',
  )
  beginEnrolment(@Calling() caller: Caller): Promise<EnrolmentView> {
    return this.commands.execute(new BeginEnrolment(caller));
  }

  @Post('authenticator/confirm')
  @Allow(...ROLES)
  @OpenDuring('ENROLMENT')
  @Documented(
    'Confirm the new authenticator with its first code',
    { 200: enrolledView },
    'Replaces the cookie, the CSRF token, and any earlier authenticator and recovery codes. Ends your other sessions.',
  )
  async confirmEnrolment(
    @Body({ schema: oneTimeCode }) { code }: z.infer<typeof oneTimeCode>,
    @Calling() calling: Caller,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<z.infer<typeof enrolledView>> {
    const { caller, recoveryCodes } = await this.commands.execute(new ConfirmEnrolment(calling, code));
    return { session: this.enter(reply, caller), recoveryCodes };
  }

  @Get()
  @OpenDuring(...SECOND_STEPS)
  @Documented('Who is signed in', { 200: sessionView })
  current(@Calling() { operator, kind, secret, expiresAt, secondStep, recoveryCodesLeft }: Caller): SessionView {
    return {
      operator,
      csrfToken: kind === 'SESSION' ? csrfTokenFor(secret) : null,
      expiresAt: expiresAt?.toISOString() ?? null,
      secondStep,
      recoveryCodesLeft,
      paymentMode: this.settings.PAYMENT_MODE,
      allowedRoutes: secondStep ? [] : this.permissions.routesOpenTo(operator.role),
    };
  }

  @Delete()
  @Allow(...ROLES)
  @OpenDuring(...SECOND_STEPS)
  @Documented('Sign out', { 204: null })
  async signOut(@Calling() caller: Caller, @Res({ passthrough: true }) reply: FastifyReply): Promise<void> {
    await this.commands.execute(new SignOut(caller));
    setSessionCookie(reply, null, this.settings);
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

  private enter(reply: FastifyReply, caller: Caller): SessionView {
    setSessionCookie(reply, caller.secret, this.settings);
    return this.current(caller);
  }
}
