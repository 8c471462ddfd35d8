import { Button, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { call, setSession } from '../api.js';
import { t } from '../language.js';
import { useSession } from '../session.js';
import { Form, type Entries } from '../ui/form.js';
import { ErrorAlert } from '../ui/states.js';
import { CodeField, SetUpAuthenticator, TWO_FACTOR } from './authenticator.js';
import { signOut } from './operator-menu.js';
import { SignInCard } from './sign-in.js';

/** Shows its children once the session has given a code or set up an authenticator, if it has to. */
export function SecondStep({ children }: { children: ReactNode }): ReactNode {
  const { secondStep, operator } = useSession();
  // The session is complete before the recovery codes have been read, and they must stay in view.
  const [enrolling, setEnrolling] = useState(false);
  if (secondStep === 'ENROLMENT' && !enrolling) setEnrolling(true);
  if (!secondStep && !enrolling) return children;
  return (
    <SignInCard title={TWO_FACTOR}>
      {secondStep === 'ENROLMENT' && (
        <Text size="sm" c="dimmed">
          {t(
            `${operator.name}, your role can move real money, so it needs a second factor.`,
            `${operator.name} 님의 역할은 실제 돈을 움직일 수 있어 2단계 인증이 필요합니다.`,
          )}
        </Text>
      )}
      {secondStep === 'CODE' ? <AskForCode /> : <SetUpAuthenticator done={() => setEnrolling(false)} />}
      {secondStep && (
        <Button variant="subtle" color="gray" onClick={signOut}>
          {t('Back to sign-in', '로그인으로 돌아가기')}
        </Button>
      )}
    </SignInCard>
  );
}

function AskForCode(): ReactNode {
  const giving = useMutation({
    mutationFn: (form: Entries) => call('POST /session/code', { body: { code: form.text('code') } }),
    onSuccess: setSession,
    gcTime: 0,
  });
  return (
    <Form mutation={giving}>
      <CodeField
        description={t(
          'The six digits in your authenticator app, or a recovery code. If you have neither, ask an admin for a reset.',
          '인증 앱의 여섯 자리 숫자 또는 복구 코드를 입력하세요. 둘 다 없으면 관리자에게 초기화를 요청하세요.',
        )}
      />
      {giving.error && <ErrorAlert error={giving.error} />}
      <Button type="submit" mt="sm" loading={giving.isPending}>
        {t('Continue', '계속')}
      </Button>
    </Form>
  );
}
