import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { SECTIONS } from '../../shell/sections.js';
import { Action } from '../../ui/action.js';
import { TextFilter, useFilter } from '../../ui/filters.js';
import { ReasonField } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { AllClear } from '../../ui/states.js';
import { mono, orderLink, stacked, time } from '../../ui/values.js';

const LISTENER = t('Listener', '수신자');
const EVENT = t('Event', '이벤트');

/** The server stops counting at 1,000. */
const heldUpCount = (events: number): string => `${count(events)}${events >= 1000 ? '+' : ''}`;

const REPLAY = {
  effect: t(
    'Delivery starts again at once, with a full set of tries. Fix the cause first.',
    '처음부터 다시 전달합니다. 먼저 원인을 해결하세요.',
  ),
  done: ({ retried }: { retried: number }) =>
    t(`Events queued for another try: ${count(retried)}.`, `이벤트 ${count(retried)}건을 다시 전달합니다.`),
  children: <ReasonField />,
};

export function DeadLetters(): ReactNode {
  const listener = useFilter('listener');
  return (
    <Page
      title={SECTIONS.deadLetters.title}
      about={t(
        "Events that a listener gave up on. Each holds up that listener's later events of the same order.",
        '전달을 포기한 이벤트입니다. 같은 수신자에게 갈 같은 주문의 다음 이벤트도 함께 멈춰 있습니다.',
      )}
      actions={
        <Action
          route="POST /dead-letters/retry"
          primary
          icon={RotateCw}
          label={t('Replay all', '모두 재전달')}
          title={t('Replay every dead letter?', '모두 다시 전달할까요?')}
          facts={[[LISTENER, listener.value ?? t('All', '전체')]]}
          input={() => ({ body: { listener: listener.value } })}
          {...REPLAY}
        />
      }
    >
      <Panel tools={<TextFilter filter={listener} label={LISTENER} />}>
        <List
          route="GET /dead-letters"
          query={{ listener: listener.value }}
          columns={[
            { title: EVENT, cell: ({ type, occurredAt }) => stacked(<b>{type}</b>, time(occurredAt)) },
            {
              title: LISTENER,
              cell: (letter) => stacked(letter.listener, orderLink(letter.orderNo) ?? mono(letter.stream)),
            },
            { title: L.tries, kind: 'number', cell: ({ attempts }) => attempts },
            { title: L.lastError, kind: 'prose', cell: ({ lastError }) => say(lastError) },
            {
              title: t('Holds up', '멈춘 이벤트'),
              kind: 'prose',
              cell: ({ heldUp }) => (heldUp.count ? stacked(heldUpCount(heldUp.count), heldUp.types.join(', ')) : null),
            },
          ]}
          actions={({ id, type, ...letter }) => (
            <Action
              route="POST /dead-letters/{id}/retry"
              label={t('Replay', '재전달')}
              title={t('Replay this event?', '이 이벤트를 다시 전달할까요?')}
              facts={[
                [EVENT, type],
                [LISTENER, letter.listener],
              ]}
              input={() => ({ path: { id } })}
              {...REPLAY}
            />
          )}
          empty={!listener.value && <AllClear title={t('No event is stuck', '멈춘 이벤트가 없습니다')} />}
        />
      </Panel>
    </Page>
  );
}
