import { Alert, Button, Center, CopyButton, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { QRCodeSVG } from 'qrcode.react';
import type { ReactNode } from 'react';
import { call, setSession } from '../api.js';
import { t } from '../language.js';
import { Form, TextField, type Entries } from '../ui/form.js';
import { ErrorAlert, Loaded } from '../ui/states.js';
import { copyable, mono } from '../ui/values.js';

export const TWO_FACTOR = t('Two-factor sign-in', '2단계 인증');

export function CodeField({ description }: { description?: string }): ReactNode {
  return (
    <TextField
      name="code"
      label={t('Code', '인증 코드')}
      description={description}
      autoComplete="one-time-code"
      autoCapitalize="none"
      maxLength={40}
      autoFocus
      required
      withAsterisk={false}
    />
  );
}

/** The QR code, its first code, and then the recovery codes. */
export function SetUpAuthenticator({ done }: { done: () => void }): ReactNode {
  // Each call makes another secret, so a refetch would outdate the one that has just been scanned.
  const offer = useQuery({
    queryKey: ['authenticator'],
    queryFn: () => call('POST /session/authenticator'),
    staleTime: 'static',
    gcTime: 0,
  });
  const confirm = useMutation({
    mutationFn: (form: Entries) => call('POST /session/authenticator/confirm', { body: { code: form.text('code') } }),
    onSuccess: ({ session }) => setSession(session),
    gcTime: 0,
  });
  if (confirm.data) return <RecoveryCodes codes={confirm.data.recoveryCodes} done={done} />;
  return (
    <Loaded read={offer}>
      {({ secret, uri }) => (
        <Form mutation={confirm}>
          <Text size="sm">
            {t(
              'Scan this with an authenticator app, or type the key into it. Then enter the six digits that it shows.',
              '인증 앱으로 QR 코드를 스캔하거나 아래 키를 입력한 뒤, 앱에 표시된 여섯 자리 숫자를 입력하세요.',
            )}
          </Text>
          <Center>
            <QRCodeSVG value={uri} size={208} marginSize={4} title={t('QR code', 'QR 코드')} />
          </Center>
          <Center fz="sm">{copyable(secret)}</Center>
          <CodeField />
          {confirm.error && <ErrorAlert error={confirm.error} />}
          <Button type="submit" loading={confirm.isPending}>
            {t('Turn on', '사용하기')}
          </Button>
        </Form>
      )}
    </Loaded>
  );
}

function RecoveryCodes({ codes, done }: { codes: string[]; done: () => void }): ReactNode {
  return (
    <Stack gap="sm">
      <Alert title={t('Save your recovery codes', '복구 코드를 보관하세요')}>
        {t(
          'Each signs you in once without your phone. They are not shown again.',
          '휴대폰이 없을 때 코드 하나로 한 번씩 로그인할 수 있습니다. 다시 표시되지 않습니다.',
        )}
      </Alert>
      <SimpleGrid component="ul" cols={2} spacing={6} p={0} m={0} fz="sm" ta="center">
        {codes.map((code) => (
          <Center component="li" key={code}>
            {mono(code)}
          </Center>
        ))}
      </SimpleGrid>
      <Group grow gap="xs">
        <CopyButton value={codes.join('\n')}>
          {({ copied, copy }) => (
            <Button variant="default" onClick={copy}>
              {copied ? t('Copied', '복사됨') : t('Copy', '복사')}
            </Button>
          )}
        </CopyButton>
        <Button onClick={done}>{t('I have saved them', '보관했습니다')}</Button>
      </Group>
    </Stack>
  );
}
