import { Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { SINGLE_SIGN_ON, useSession } from '../../session.js';
import { TWO_FACTOR } from '../../shell/authenticator.js';
import { Action } from '../../ui/action.js';
import { PasswordField, ReasonField, TextField } from '../../ui/form.js';
import { Facts } from '../../ui/page.js';

export const PASSWORD = t('Password', '비밀번호');
const SUBJECT = t('Subject (sub)', '계정 식별자 (sub)');
const SET = t('Set', '설정됨');
const ENDS_SESSIONS = t('This ends their sessions.', '이 운영자의 세션이 모두 끝납니다.');

/** An operator's ways into the console, and what an admin can do about each. */
export function OperatorSignIn({ name, hasPassword, hasSecondFactor, singleSignOn }: Schemas['Operator']): ReactNode {
  const other = useSession().operator.name !== name;
  return (
    <Stack>
      <Facts
        boxed
        facts={[
          [PASSWORD, hasPassword ? SET : t('None', '없음')],
          [TWO_FACTOR, hasSecondFactor ? SET : t('None', '없음')],
          ['SSO', singleSignOn?.workEmail ?? singleSignOn?.subjectId ?? t('Not linked', '연결되지 않음')],
        ]}
      />
      <Group gap="xs">
        {other && (
          <Action
            route="PUT /operators/{name}/password"
            label={t('Set password', '비밀번호 설정')}
            title={name}
            effect={t(
              'This ends their sessions, and lifts a lockout.',
              '이 운영자의 세션이 모두 끝나고 로그인 잠금이 풀립니다.',
            )}
            input={(form) => ({ path: { name }, body: { password: form.exact('password') } })}
            done={t('The password is set.', '비밀번호를 설정했습니다.')}
          >
            <PasswordField name="password" label={PASSWORD} />
            <ReasonField />
          </Action>
        )}
        {other && hasSecondFactor && (
          <Action
            route="DELETE /operators/{name}/second-factor"
            danger
            label={t('Reset second factor', '2단계 인증 초기화')}
            title={name}
            effect={t(
              'This removes their authenticator and recovery codes, and ends their sessions. You and they then cannot approve for each other, which tongbo operator reset-2fa avoids.',
              '인증 앱과 복구 코드가 삭제되고 세션이 모두 끝납니다. 이후 두 사람은 서로의 요청을 승인할 수 없습니다. 이를 피하려면 tongbo operator reset-2fa 명령을 쓰세요.',
            )}
            input={() => ({ path: { name } })}
            done={t('The second factor is reset.', '2단계 인증을 초기화했습니다.')}
          >
            <ReasonField />
          </Action>
        )}
        {SINGLE_SIGN_ON && (
          <Action
            route="PUT /operators/{name}/single-sign-on"
            label={t('Link SSO account', 'SSO 계정 연결')}
            title={name}
            effect={`${t(
              'Give the address or the subject. In approvals, what the account does also counts as yours.',
              '이메일과 식별자 중 하나를 입력하세요. 승인 시 이 계정은 연결한 사람과 동일인으로 간주됩니다.',
            )} ${ENDS_SESSIONS}`}
            confirm={L.save}
            input={(form) => ({
              path: { name },
              body: { workEmail: form.optional('workEmail'), subjectId: form.optional('subjectId') },
            })}
            done={t('The account is linked.', '계정을 연결했습니다.')}
          >
            <TextField name="workEmail" type="email" label={t('Work e-mail', '회사 이메일')} />
            <TextField name="subjectId" label={SUBJECT} />
            <ReasonField />
          </Action>
        )}
        {singleSignOn && (
          <Action
            route="DELETE /operators/{name}/single-sign-on"
            danger
            label={t('Unlink', '연결 해제')}
            title={name}
            effect={ENDS_SESSIONS}
            input={() => ({ path: { name } })}
            done={t('The account is unlinked.', '연결을 해제했습니다.')}
          >
            <ReasonField />
          </Action>
        )}
      </Group>
    </Stack>
  );
}
