import { Alert } from '@mantine/core';
import { KeyRound, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { Action } from '../../ui/action.js';
import { ReasonField, TextField } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Panel } from '../../ui/page.js';
import { Empty } from '../../ui/states.js';
import { copyable, mono, stacked, time } from '../../ui/values.js';

export const TOKENS = t('API tokens', 'API 토큰');
export const ALSO_COUNTS_AS = t('In approvals, also counts as', '승인 시 동일인으로 간주');
const LABEL = t('Label', '용도');

export function shownOnce({ token }: { token: string }): ReactNode {
  return (
    <Alert
      title={t('Copy the API token now. It is not shown again.', 'API 토큰을 지금 복사하세요. 다시 표시되지 않습니다.')}
    >
      {copyable(token)}
    </Alert>
  );
}

export function Tokens({ name }: { name: string }): ReactNode {
  const issue = (
    <Action
      route="POST /operators/{name}/tokens"
      icon={Plus}
      label={t('Issue token', '토큰 발급')}
      title={t(`Issue a token for ${name}`, `${name}의 토큰 발급`)}
      input={(form) => {
        const lastDay = form.optional('expiresAt');
        return {
          path: { name },
          body: { label: form.optional('label'), expiresAt: lastDay && `${lastDay}T23:59:59+09:00` },
        };
      }}
      done={shownOnce}
    >
      <TextField name="label" label={LABEL} />
      <TextField name="expiresAt" type="date" label={t('Last valid day', '유효 기한')} />
      <ReasonField />
    </Action>
  );
  return (
    <Panel title={TOKENS} tools={issue}>
      <List
        route="GET /operators/{name}/tokens"
        path={{ name }}
        columns={[
          { title: LABEL, kind: 'prose', cell: ({ label, id }) => stacked(label, mono(id)) },
          { title: ALSO_COUNTS_AS, kind: 'prose', cell: ({ alsoCountsAs }) => alsoCountsAs.join(', ') || null },
          { title: L.created, cell: ({ createdAt }) => time(createdAt) },
          { title: t('Expires', '만료 일시'), cell: ({ expiresAt }) => time(expiresAt) },
        ]}
        actions={({ id, label }) => (
          <Action
            route="DELETE /operators/{name}/tokens/{id}"
            danger
            label={t('Revoke', '폐기')}
            title={t('Revoke this token?', '이 토큰을 폐기할까요?')}
            effect={t('Whatever uses it stops working at once.', '이 토큰을 쓰는 곳은 즉시 접근할 수 없게 됩니다.')}
            facts={[[LABEL, label ?? id]]}
            input={() => ({ path: { name, id } })}
            done={t('The token is revoked.', '토큰을 폐기했습니다.')}
          >
            <ReasonField />
          </Action>
        )}
        empty={<Empty icon={KeyRound} title={t('No tokens', '토큰이 없습니다')} />}
      />
    </Panel>
  );
}
