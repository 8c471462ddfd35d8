import { Anchor } from '@mantine/core';
import { Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useRead, type Schemas } from '../../api.js';
import { count } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { SECTIONS } from '../../shell/sections.js';
import { Action, Setback } from '../../ui/action.js';
import { Segments, TextFilter, unlessAll, useChoice, useFilter } from '../../ui/filters.js';
import { NumberField, ReasonField } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Facts, Page, Panel } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { mono, orderLink, stacked, Status, time } from '../../ui/values.js';
import {
  endpointBody,
  EndpointFields,
  nameOf,
  secretShownOnce,
  stateOf,
  TYPES,
  typesOf,
  WAITING,
  type Endpoint,
} from './endpoints.js';

const EVENT = t('Event', '이벤트');

function answerOf({ responseStatus, error }: Schemas['WebhookDelivery']): string {
  return say(error) ?? `HTTP ${responseStatus}`;
}

export function WebhookEndpoint({ id }: { id: string }): ReactNode {
  const read = useRead('GET /webhook-endpoints/{id}', { path: { id } });
  return <Loaded read={read}>{(endpoint) => <EndpointPage endpoint={endpoint} />}</Loaded>;
}

function EndpointPage({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const { id, url, listener, undelivered, deadLetters } = endpoint;
  const test = (
    <Action
      route="POST /webhook-endpoints/{id}/test"
      primary
      icon={Send}
      label={t('Send test event', '테스트 이벤트 전송')}
      title={t('Send a test event?', '테스트 이벤트를 보낼까요?')}
      facts={[
        ['URL', url],
        [EVENT, 'webhook.test'],
      ]}
      input={() => ({ path: { id } })}
      done={(delivery) =>
        delivery.status === 'SUCCEEDED'
          ? t(`Delivered: ${answerOf(delivery)}`, `전달했습니다: ${answerOf(delivery)}`)
          : new Setback(t(`Not delivered: ${answerOf(delivery)}`, `전달하지 못했습니다: ${answerOf(delivery)}`))
      }
    />
  );
  const letters = (
    <Anchor component={Link} href={`${SECTIONS.deadLetters.path}?${new URLSearchParams({ listener })}`} inherit>
      {count(deadLetters)}
    </Anchor>
  );
  return (
    <Page
      title={nameOf(endpoint) ?? t('Webhook endpoint', '웹훅 엔드포인트')}
      badge={stateOf(endpoint)}
      about={url}
      actions={
        <>
          {id !== 'store' && <Changes endpoint={endpoint} />}
          {test}
        </>
      }
    >
      <Facts
        boxed
        facts={[
          [TYPES, typesOf(endpoint)],
          [WAITING, count(undelivered)],
          [SECTIONS.deadLetters.title, deadLetters > 0 && letters],
          [t('Listener', '수신자'), mono(listener)],
        ]}
      />
      <Deliveries id={id} />
    </Page>
  );
}

function Changes({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const { id, url, paused, undelivered } = endpoint;
  const [, navigate] = useLocation();
  const [path, saved] = [{ id }, t('Saved.', '저장했습니다.')];
  return (
    <>
      <Action
        route="PATCH /webhook-endpoints/{id}"
        label={t('Edit', '수정')}
        confirm={L.save}
        title={t('Edit the endpoint', '엔드포인트 수정')}
        input={(form) => ({ path, body: endpointBody(form) })}
        done={saved}
      >
        <EndpointFields endpoint={endpoint} />
      </Action>
      <Action
        route="PATCH /webhook-endpoints/{id}"
        pinned
        label={paused ? t('Resume', '재개') : t('Pause', '일시 중지')}
        title={paused ? t('Resume sending?', '전송을 재개할까요?') : t('Pause sending?', '전송을 일시 중지할까요?')}
        effect={t(
          'While it is paused its events wait, and they are sent when it resumes.',
          '중지된 동안 이벤트는 대기하고, 재개하면 전송됩니다.',
        )}
        input={() => ({ path, body: { paused: !paused } })}
        done={saved}
      >
        <ReasonField />
      </Action>
      <Action
        route="POST /webhook-endpoints/{id}/rotate-secret"
        label={t('New secret', '서명 키 교체')}
        title={t('Replace the secret?', '서명 키를 교체할까요?')}
        input={(form) => ({ path, body: { overlapHours: form.number('overlapHours') } })}
        done={secretShownOnce}
      >
        <NumberField
          name="overlapHours"
          label={t('Hours for which the old secret signs too', '이전 키로도 함께 서명할 시간')}
          defaultValue={24}
          required
        />
        <ReasonField />
      </Action>
      <Action
        route="DELETE /webhook-endpoints/{id}"
        danger
        label={t('Delete', '삭제')}
        title={t('Delete this endpoint?', '이 엔드포인트를 삭제할까요?')}
        effect={t('The events that wait for it are dropped.', '전달을 기다리는 이벤트는 버려집니다.')}
        facts={[
          ['URL', url],
          [WAITING, count(undelivered)],
        ]}
        input={() => ({ path })}
        done={() => {
          navigate(SECTIONS.webhooks.path);
          return t('The endpoint is deleted.', '엔드포인트를 삭제했습니다.');
        }}
      >
        <ReasonField />
      </Action>
    </>
  );
}

function Deliveries({ id }: { id: string }): ReactNode {
  const status = useChoice('status', ['ALL', 'FAILED', 'SUCCEEDED']);
  const orderNo = useFilter('orderNo');
  const tools = (
    <>
      <TextFilter filter={orderNo} label={L.order} />
      <Segments choice={status} />
    </>
  );
  return (
    <Panel title={t('Deliveries', '전송 내역')} tools={tools}>
      <List
        route="GET /webhook-endpoints/{id}/deliveries"
        path={{ id }}
        query={{ status: unlessAll(status), orderNo: orderNo.value }}
        columns={[
          { title: L.time, cell: ({ createdAt, durationMs }) => stacked(time(createdAt), `${count(durationMs)} ms`) },
          { title: EVENT, cell: (sent) => stacked(<b>{sent.type}</b>, orderLink(sent.orderNo) ?? mono(sent.eventId)) },
          { title: L.status, cell: (sent) => <Status of={sent.status} /> },
          { title: t('Answer', '응답'), kind: 'prose', cell: (sent) => stacked(answerOf(sent), sent.responseBody) },
        ]}
        actions={(sent) =>
          sent.type !== 'webhook.test' && (
            <Action
              route="POST /webhook-endpoints/{id}/deliveries/{deliveryId}/resend"
              label={t('Resend', '재전송')}
              title={t('Send this event again?', '이 이벤트를 다시 보낼까요?')}
              effect={t(
                'It keeps its id, so a receiver that has handled it can tell the repeat.',
                '이벤트 ID가 같으므로, 이미 처리한 수신자는 중복임을 알 수 있습니다.',
              )}
              facts={[
                [EVENT, sent.type],
                [L.order, sent.orderNo],
              ]}
              input={() => ({ path: { id, deliveryId: sent.id } })}
              done={t('The event is queued.', '전송 대기열에 넣었습니다.')}
            >
              <ReasonField />
            </Action>
          )
        }
      />
    </Panel>
  );
}
