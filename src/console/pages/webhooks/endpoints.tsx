import { Alert, Anchor } from '@mantine/core';
import { Plus, Webhook } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Input, Schemas } from '../../api.js';
import { count } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { Action } from '../../ui/action.js';
import { ReasonField, TextField, type Entries } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { Empty } from '../../ui/states.js';
import { copyable, stacked, Status, time } from '../../ui/values.js';

export type Endpoint = Schemas['WebhookEndpoint'];

export const TYPES = t('Event types', '이벤트 유형');
export const WAITING = t('Waiting', '전달 대기');
const DESCRIPTION = t('Description', '설명');

export const nameOf = ({ id, description }: Endpoint): string | null =>
  id === 'store' ? t('The storefront (STORE_WEBHOOK_URL)', '쇼핑몰 (STORE_WEBHOOK_URL)') : description;

export const typesOf = ({ types }: Endpoint): string => types?.join(', ') ?? t('All', '전체');

export function stateOf({ paused, deadLetters }: Endpoint): ReactNode {
  return <Status of={paused ? 'PAUSED' : deadLetters > 0 ? 'FAILED' : 'ENABLED'} />;
}

export function secretShownOnce({ secret }: { secret: string }): ReactNode {
  const title = t('Copy the secret now. It is not shown again.', '서명 키를 지금 복사하세요. 다시 표시되지 않습니다.');
  return <Alert title={title}>{copyable(secret)}</Alert>;
}

export function EndpointFields({ endpoint }: { endpoint?: Endpoint }): ReactNode {
  return (
    <>
      <TextField name="url" type="url" label="URL" defaultValue={endpoint?.url ?? ''} required />
      <TextField name="description" label={DESCRIPTION} defaultValue={endpoint?.description ?? ''} maxLength={200} />
      <TextField
        name="types"
        label={TYPES}
        description={t('Separated by commas. Empty for all.', '쉼표로 구분합니다. 비워 두면 모두 보냅니다.')}
        placeholder="payment.confirmed, payment.canceled"
        defaultValue={endpoint?.types?.join(', ')}
      />
      <ReasonField />
    </>
  );
}

export function endpointBody(form: Entries): Exclude<Input<'POST /webhook-endpoints'>['body'], File | undefined> {
  return {
    url: form.text('url'),
    description: form.optional('description') ?? null,
    types: form.text('types').match(/[^\s,]+/g) as Schemas['EventType'][] | null,
  };
}

export function WebhookEndpoints(): ReactNode {
  const add = (
    <Action
      route="POST /webhook-endpoints"
      primary
      icon={Plus}
      label={t('Add endpoint', '엔드포인트 추가')}
      title={t('Add a webhook endpoint', '웹훅 엔드포인트 추가')}
      effect={t('It gets the events from now on.', '지금부터 발생하는 이벤트를 받습니다.')}
      input={(form) => ({ body: endpointBody(form) })}
      done={secretShownOnce}
    >
      <EndpointFields />
    </Action>
  );
  return (
    <Page
      title={SECTIONS.webhooks.title}
      about={t(
        'Where events are posted. Each endpoint has its own secret and backlog, so one that is down delays no other.',
        '이벤트를 보낼 곳입니다. 엔드포인트마다 서명 키와 대기열이 따로 있어, 한 곳이 멈춰도 다른 곳은 지연되지 않습니다.',
      )}
      actions={add}
    >
      <Panel>
        <List
          route="GET /webhook-endpoints"
          columns={[
            {
              title: t('Endpoint', '엔드포인트'),
              kind: 'prose',
              cell: (endpoint) =>
                stacked(
                  <Anchor component={Link} href={`${SECTIONS.webhooks.path}/${endpoint.id}`} inherit>
                    {endpoint.url ?? endpoint.id}
                  </Anchor>,
                  nameOf(endpoint),
                ),
            },
            { title: TYPES, kind: 'prose', cell: typesOf },
            { title: L.status, cell: stateOf },
            {
              title: WAITING,
              kind: 'number',
              cell: ({ undelivered, oldestUndeliveredAt }) => stacked(count(undelivered), time(oldestUndeliveredAt)),
            },
          ]}
          empty={<Empty icon={Webhook} title={t('No endpoints', '엔드포인트가 없습니다')} />}
        />
      </Panel>
    </Page>
  );
}
