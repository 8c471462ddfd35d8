import { createParamDecorator, Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Refusal } from '../../../platform/errors.js';
import { audienceOf, isSignIn } from '../../../platform/http/audience.js';
import type { OperatorRequest, Role } from '../../../platform/http/operator.js';
import { bearerToken } from '../../../platform/http/store-guard.js';
import { RequestRecorder } from '../audit-log/request-recorder.js';
import { Credentials, type Caller } from './credentials.js';
import { rolesFor } from './permissions.js';
import { isOpenDuring } from './second-step.js';
import { carriesCsrfToken, sessionSecretOf } from './session-cookie.js';

type GuardedRequest = OperatorRequest & { caller?: Caller };

/** The `Caller` whom the guard let in, for the routes that act on the credential itself. */
export const Calling: () => ParameterDecorator = createParamDecorator(
  (_: unknown, context: ExecutionContext) => context.switchToHttp().getRequest<GuardedRequest>().caller,
);

/** Stands before every operator route, whichever module serves it: authentication, the audit log, the role. */
@Injectable()
export class OperatorGuard implements CanActivate {
  constructor(
    private readonly credentials: Credentials,
    private readonly recorder: RequestRecorder,
  ) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    const request = context.switchToHttp().getRequest<GuardedRequest>();
    return audienceOf(request.routeOptions.url) !== 'operator' || this.admit(request, context);
  }

  private async admit(request: GuardedRequest, context: ExecutionContext): Promise<boolean> {
    context.switchToHttp().getResponse<FastifyReply>().header('cache-control', 'no-store');
    if (isSignIn(request)) return true;

    const caller = await this.authenticate(request);
    const { operator } = caller;
    const reads = request.method === 'GET' || request.method === 'HEAD';
    if (!reads) {
      if (caller.kind === 'SESSION' && !carriesCsrfToken(request, caller.secret)) {
        throw new Refusal('forbidden', 'CSRF_TOKEN_INVALID', 'Send the session\'s csrfToken as "X-CSRF-Token".');
      }
      // Before the role is checked, so that a refused try is on record. If this write fails, nothing runs.
      // A preview is a POST only for its body, and the console asks for one whenever a field changes.
      if (!request.routeOptions.url?.endsWith('/preview')) await this.recorder.begin(request, operator);
    }

    if (caller.secondStep && !isOpenDuring(context.getHandler(), caller.secondStep)) {
      throw new Refusal('forbidden', 'SECOND_FACTOR_REQUIRED', 'Finish signing in with your second factor.');
    }
    requireRole(operator.role, rolesFor(context.getHandler(), reads));
    Object.assign(request, { operator, caller });
    return true;
  }

  private async authenticate(request: FastifyRequest): Promise<Caller> {
    const token = bearerToken(request);
    const secret = token ?? sessionSecretOf(request);
    const caller = secret && (await this.credentials.identify(token ? 'TOKEN' : 'SESSION', secret));
    if (caller) return caller;
    throw new Refusal(
      'unauthenticated',
      'UNAUTHENTICATED',
      'Sign in, or send an operator\'s token as "Authorization: Bearer <token>".',
    );
  }
}

/** An admin may do whatever any role may. */
export function requireRole(role: Role, allowed: readonly Role[]): void {
  if (role === 'admin' || allowed.includes(role)) return;
  const roles = [...new Set(['admin', ...allowed])].join(' or ');
  throw new Refusal('forbidden', 'ROLE_NOT_ALLOWED', `This needs the role ${roles}, and yours is ${role}.`);
}
