import { Avatar, Button, Menu, Modal, Stack, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { ChevronDown, KeyRound, LogOut, ShieldCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { call, setSession } from '../api.js';
import { L } from '../labels.js';
import { t } from '../language.js';
import { useSession } from '../session.js';
import { term } from '../terms.js';
import { ActionDialog } from '../ui/action.js';
import { PasswordField } from '../ui/form.js';
import { SetUpAuthenticator, TWO_FACTOR } from './authenticator.js';

/** If the server did not hear it, the session lives on, and the operator must know. */
export function signOut(): void {
  call('DELETE /session').then(
    () => setSession(null),
    (error: Error) => notifications.show({ color: 'red', message: error.message }),
  );
}

function TwoFactorDialog({ close }: { close: () => void }): ReactNode {
  const left = useSession().recoveryCodesLeft;
  const [settingUp, setSettingUp] = useState(left === null);
  return (
    <Modal
      opened
      onClose={close}
      closeOnClickOutside={false}
      title={TWO_FACTOR}
      closeButtonProps={{ 'aria-label': t('Close', '닫기') }}
    >
      {settingUp ? (
        <SetUpAuthenticator done={close} />
      ) : (
        <Stack>
          <Text size="sm">
            {t(
              `It is on. Recovery codes left: ${left}. Setting it up again replaces your authenticator and those codes.`,
              `사용 중이며 복구 코드가 ${left}개 남았습니다. 다시 설정하면 인증 앱과 복구 코드가 모두 바뀝니다.`,
            )}
          </Text>
          <Button ml="auto" onClick={() => setSettingUp(true)}>
            {t('Set up again', '다시 설정')}
          </Button>
        </Stack>
      )}
    </Modal>
  );
}

export function OperatorMenu(): ReactNode {
  const { name, role } = useSession().operator;
  const [changing, setChanging] = useState(false);
  const [securing, setSecuring] = useState(false);
  const changePassword = t('Change password', '비밀번호 변경');
  return (
    <>
      <Menu position="bottom-end" width={200} shadow="md">
        <Menu.Target>
          <Button
            variant="subtle"
            color="gray"
            size="xs"
            px={6}
            leftSection={<Avatar name={name} color="indigo" size={24} aria-hidden />}
            rightSection={<ChevronDown size={14} />}
          >
            {name}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Label>{term(role)}</Menu.Label>
          <Menu.Item leftSection={<KeyRound size={14} />} onClick={() => setChanging(true)}>
            {changePassword}
          </Menu.Item>
          <Menu.Item leftSection={<ShieldCheck size={14} />} onClick={() => setSecuring(true)}>
            {TWO_FACTOR}
          </Menu.Item>
          <Menu.Item leftSection={<LogOut size={14} />} onClick={signOut}>
            {t('Sign out', '로그아웃')}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {securing && <TwoFactorDialog close={() => setSecuring(false)} />}
      {changing && (
        <ActionDialog
          route="PUT /session/password"
          label={L.save}
          title={changePassword}
          effect={t('Your other sessions will end.', '다른 기기에서는 로그아웃됩니다.')}
          input={(form) => ({
            body: { currentPassword: form.exact('currentPassword'), newPassword: form.exact('newPassword') },
          })}
          done={t('Your password is changed.', '비밀번호를 변경했습니다.')}
          close={() => setChanging(false)}
        >
          <PasswordField
            name="currentPassword"
            label={t('Current password', '현재 비밀번호')}
            autoComplete="current-password"
          />
          <PasswordField name="newPassword" label={t('New password', '새 비밀번호')} />
        </ActionDialog>
      )}
    </>
  );
}
