import { Alert, Button, Center, Divider, Group, Paper, Stack, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call, setSession } from '../api.js';
import { t } from '../language.js';
import { SINGLE_SIGN_ON } from '../session.js';
import { Form, TextField, type Entries } from '../ui/form.js';
import { ErrorAlert } from '../ui/states.js';
import { Brand, LanguageSwitch } from './brand.js';

/** By the code that the server leaves in `?sso=`. Nothing of the URL itself is shown, since anybody can write one. */
function singleSignOnFailure(): string | null {
  switch (new URLSearchParams(location.search).get('sso')) {
    case null:
      return null;
    case 'SSO_NOT_LINKED':
      return t(
        'Your account is not linked to an operator. Ask an admin, who can find this attempt in the audit log.',
        '운영자에 연결되지 않은 계정입니다. 관리자에게 문의하세요. 이 시도는 감사 로그에서 찾을 수 있습니다.',
      );
    case 'SSO_EXPIRED':
      return t('Signing in took too long. Try again.', '로그인 시간이 지났습니다. 다시 시도하세요.');
    default:
      return t(
        "Single sign-on failed. Try again; the server's log has the cause.",
        'SSO 로그인에 실패했습니다. 다시 시도하세요. 원인은 서버 로그에 있습니다.',
      );
  }
}

export function SignInCard({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Center component="main" mih="90vh" p="md">
      <Stack w={400}>
        <Group justify="space-between" pl="xs">
          <Brand />
          <LanguageSwitch />
        </Group>
        <Paper withBorder radius="lg" shadow="sm" p={32}>
          <Stack gap="sm">
            <Title order={1} fz={20} mb="xs">
              {title}
            </Title>
            {children}
          </Stack>
        </Paper>
      </Stack>
    </Center>
  );
}

export function SignIn(): ReactNode {
  const signIn = useMutation({
    mutationFn: (form: Entries) =>
      call('POST /session', { body: { name: form.text('name'), password: form.exact('password') } }),
    onSuccess: setSession,
    gcTime: 0,
  });
  const failure = singleSignOnFailure();
  const next = location.pathname + (failure ? '' : location.search);
  return (
    <SignInCard title={t('Sign in to the console', '운영 콘솔 로그인')}>
      {failure && <Alert color="red">{failure}</Alert>}
      {SINGLE_SIGN_ON && (
        <>
          <Button component="a" variant="default" href={`/admin/sso?next=${encodeURIComponent(next)}`}>
            {t('Sign in with your company account', '회사 계정으로 로그인')}
          </Button>
          <Divider label={t('or', '또는')} />
        </>
      )}
      <Form mutation={signIn}>
        <TextField
          name="name"
          label={t('Name', '이름')}
          autoComplete="username"
          autoCapitalize="none"
          autoFocus
          required
          withAsterisk={false}
        />
        <TextField
          name="password"
          type="password"
          label={t('Password', '비밀번호')}
          autoComplete="current-password"
          required
          withAsterisk={false}
        />
        {signIn.error && <ErrorAlert error={signIn.error} />}
        <Button type="submit" mt="sm" loading={signIn.isPending}>
          {t('Sign in', '로그인')}
        </Button>
      </Form>
    </SignInCard>
  );
}
