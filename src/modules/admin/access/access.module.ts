import { Module } from '@nestjs/common';
import { APP_GUARD, APP_INTERCEPTOR, DiscoveryModule } from '@nestjs/core';
import { AccountChanges } from '../audit-log/account-changes.js';
import { AuditLog } from '../audit-log/audit-log.js';
import { ReadRecorder } from '../audit-log/read-recorder.js';
import { RequestRecorder } from '../audit-log/request-recorder.js';
import { Attempts } from './attempts.js';
import { Credentials } from './credentials.js';
import { IdentityProvider } from './identity-provider.js';
import {
  AddOperatorHandler,
  ChangeOperatorHandler,
  ListOperatorsHandler,
  ResetPasswordHandler,
} from './manage-operators.js';
import { LinkAccountHandler, ResetSecondFactorHandler } from './manage-sign-in.js';
import { IssueTokenHandler, ListTokensHandler, RevokeTokenHandler } from './manage-tokens.js';
import { OperatorGuard } from './operator-guard.js';
import { OperatorsController } from './operators.controller.js';
import { Operators } from './operators.js';
import { Permissions } from './permissions.js';
import { BeginEnrolmentHandler, ConfirmEnrolmentHandler, GiveCodeHandler } from './second-factor.js';
import { SessionController } from './session.controller.js';
import { ChangeOwnPasswordHandler, PasswordCheck, SignInHandler, SignOutHandler } from './sessions.js';
import { SingleSignOnController } from './single-sign-on.controller.js';
import { SignInAsHandler } from './single-sign-on.js';

/** Who may come in, and the record of what they did. */
@Module({
  imports: [DiscoveryModule],
  controllers: [SessionController, SingleSignOnController, OperatorsController],
  providers: [
    { provide: APP_GUARD, useClass: OperatorGuard },
    { provide: APP_INTERCEPTOR, useClass: ReadRecorder },
    AccountChanges,
    Attempts,
    AuditLog,
    Credentials,
    IdentityProvider,
    Operators,
    PasswordCheck,
    Permissions,
    RequestRecorder,
    SignInHandler,
    SignInAsHandler,
    GiveCodeHandler,
    BeginEnrolmentHandler,
    ConfirmEnrolmentHandler,
    ResetSecondFactorHandler,
    LinkAccountHandler,
    SignOutHandler,
    ChangeOwnPasswordHandler,
    ListOperatorsHandler,
    AddOperatorHandler,
    ChangeOperatorHandler,
    ResetPasswordHandler,
    ListTokensHandler,
    IssueTokenHandler,
    RevokeTokenHandler,
  ],
  exports: [AuditLog],
})
export class AccessModule {}
