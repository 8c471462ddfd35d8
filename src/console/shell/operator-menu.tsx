import { Avatar, Button, Menu } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { ChevronDown, KeyRound, LogOut } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { call, setSession } from '../api.js';
import { L } from '../labels.js';
import { t } from '../language.js';
import { useSession } from '../session.js';
import { term } from '../terms.js';
import { ActionDialog } from '../ui/action.js';
import { PasswordField } from '../ui/form.js';

/** If the server did not hear it, the session lives on, and the operator must know. */
function signOut(): void {
  call('DELETE /session').then(
    () => setSession(null),
    (error: Error) => notifications.show({ color: 'red', message: error.message }),
  );
}

export function OperatorMenu(): ReactNode {
  const { name, role } = useSession().operator;
  const [changing, setChanging] = useState(false);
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
          <Menu.Item leftSection={<LogOut size={14} />} onClick={signOut}>
            {t('Sign out', '로그아웃')}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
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
