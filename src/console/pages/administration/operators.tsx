import { Group } from '@mantine/core';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { useSession } from '../../session.js';
import { SECTIONS } from '../../shell/sections.js';
import { term } from '../../terms.js';
import { Action } from '../../ui/action.js';
import { ChoiceField, PasswordField, ReasonField, TextField } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Page, Panel, Sheet } from '../../ui/page.js';
import { Status, time } from '../../ui/values.js';
import { OperatorSignIn, PASSWORD } from './operator-sign-in.js';
import { ALSO_COUNTS_AS, shownOnce, Tokens, TOKENS } from './tokens.js';

const ROLES = ['viewer', 'support', 'finance', 'admin'] as const;

export function Operators(): ReactNode {
  return (
    <Page
      title={SECTIONS.operators.title}
      about={t(
        'Give each person their own. A password, token or role that you give here also counts as yours, so it cannot approve your requests. For a second approver, use the tongbo operator command.',
        '한 사람에 하나씩 만드세요. 여기에서 부여한 비밀번호, 토큰, 역할은 부여한 사람의 것으로도 간주되어 그 사람의 요청을 승인할 수 없습니다. 별도의 승인자는 tongbo operator 명령으로 만드세요.',
      )}
      actions={
        <Action
          route="POST /operators"
          primary
          icon={Plus}
          label={t('Add operator', '운영자 추가')}
          title={t('Add an operator', '운영자 추가')}
          input={(form) => ({
            body: { name: form.text('name'), role: form.text('role'), password: form.exact('password') || undefined },
          })}
          done={shownOnce}
        >
          <TextField name="name" label={L.name} autoCapitalize="none" required />
          <ChoiceField name="role" label={L.role} options={ROLES} />
          <PasswordField
            name="password"
            label={PASSWORD}
            description={t(
              'Without one, they need SSO to use the console.',
              '비워 두면 콘솔은 SSO로만 쓸 수 있습니다.',
            )}
            required={false}
          />
          <ReasonField />
        </Action>
      }
    >
      <Panel>
        <List
          route="GET /operators"
          columns={[
            { title: L.name, cell: ({ name }) => <b>{name}</b> },
            { title: L.role, cell: ({ role }) => term(role) },
            { title: L.status, cell: ({ disabled }) => <Status of={disabled ? 'DISABLED' : 'ENABLED'} /> },
            {
              title: t('Access', '접근 방법'),
              cell: (operator) => (operator.disabled ? null : waysIn(operator)),
            },
            { title: ALSO_COUNTS_AS, kind: 'prose', cell: ({ alsoCountsAs }) => alsoCountsAs.join(', ') || null },
            { title: L.created, cell: ({ createdAt }) => time(createdAt) },
          ]}
          actions={(operator) => <Manage {...operator} />}
        />
      </Panel>
    </Page>
  );
}

function waysIn({ hasPassword, singleSignOn, hasSecondFactor }: Schemas['Operator']): string {
  const ways = [hasPassword && PASSWORD, singleSignOn && 'SSO', hasSecondFactor && t('second factor', '2단계 인증')];
  return ways.filter(Boolean).join(', ') || t('API only', 'API 전용');
}

function Manage(operator: Schemas['Operator']): ReactNode {
  const { name, role, disabled } = operator;
  const other = useSession().operator.name !== name;
  return (
    <>
      {other && (
        <Action
          route="PATCH /operators/{name}"
          label={t('Edit', '수정')}
          confirm={L.save}
          title={name}
          effect={t(
            'Disabling also removes their password, second factor, SSO link, tokens and sessions.',
            '사용을 중지하면 비밀번호, 2단계 인증, SSO 연결, 토큰, 세션도 삭제됩니다.',
          )}
          input={(form) => ({
            path: { name },
            body: { role: form.text<typeof role>('role'), disabled: form.text('state') === 'DISABLED' },
          })}
          done={t('The operator is saved.', '저장했습니다.')}
        >
          <Group grow gap="xs">
            <ChoiceField name="role" label={L.role} options={ROLES} defaultValue={role} />
            <ChoiceField
              name="state"
              label={L.status}
              options={['ENABLED', 'DISABLED']}
              defaultValue={disabled ? 'DISABLED' : 'ENABLED'}
            />
          </Group>
          <ReasonField />
        </Action>
      )}
      {!disabled && (
        <Sheet label={t('Sign-in', '로그인 방법')} title={name}>
          <OperatorSignIn {...operator} />
        </Sheet>
      )}
      {!disabled && (
        <Sheet label={TOKENS} title={name}>
          <Tokens name={name} />
        </Sheet>
      )}
    </>
  );
}
