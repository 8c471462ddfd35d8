import { Button, Center, Group, Paper, Stack, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call, setSession } from '../api.js';
import { t } from '../language.js';
import { Form, TextField, type Entries } from '../ui/form.js';
import { ErrorAlert } from '../ui/states.js';
import { Brand, LanguageSwitch } from './brand.js';

export function SignIn(): ReactNode {
  const signIn = useMutation({
    mutationFn: (form: Entries) =>
      call('POST /session', { body: { name: form.text('name'), password: form.exact('password') } }),
    onSuccess: setSession,
    gcTime: 0,
  });
  return (
    <Center component="main" mih="90vh" p="md">
      <Stack w={400}>
        <Group justify="space-between" pl="xs">
          <Brand />
          <LanguageSwitch />
        </Group>
        <Paper withBorder radius="lg" shadow="sm" p={32}>
          <Form error={signIn.error} onSubmit={signIn.mutate}>
            <Title order={1} fz={20} mb="xs">
              {t('Sign in to the console', '운영 콘솔 로그인')}
            </Title>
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
        </Paper>
      </Stack>
    </Center>
  );
}
