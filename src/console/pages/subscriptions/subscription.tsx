import { Group, Stack, Text, ThemeIcon } from '@mantine/core';
import { Repeat } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead, type Schemas } from '../../api.js';
import { won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { colorOf, term } from '../../terms.js';
import { Rows } from '../../ui/list.js';
import { Facts, Page, Panel } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { buyerLink, copyable, mono, orderLink, stacked, Status, time } from '../../ui/values.js';
import { declineOf, priceOf, S, SubscriptionActions } from './parts.js';

type Details = Schemas['SubscriptionDetails'];
type Entry = Details['timeline'][number];

const STEPS: Record<Entry['step'], string> = {
  SUBSCRIBED: t('Subscribed', '구독 신청'),
  TRIAL_STARTED: t('Trial started', '무료 체험 시작'),
  CHARGE_BEGUN: t('Charge sent', '결제 요청'),
  STARTED: t('First charge paid', '첫 결제 완료'),
  RENEWED: t('Renewed', '갱신 완료'),
  UPGRADED: t('Upgraded', '상위 요금으로 변경'),
  PAID_AFTER_CANCEL: t('Paid after the cancel', '해지 후 결제 확인'),
  CHARGE_FAILED: t('Charge failed', '결제 실패'),
  PAST_DUE: t('Renewal declined', '갱신 결제 거절'),
  POSTPONED: t('Renewal held up', '갱신 결제 지연'),
  CHARGE_UPCOMING: t('Charge announced', '결제 예정 안내'),
  CONSENT_REQUIRED: t('Consent asked for', '동의 요청'),
  CONSENTED: t('Consent given', '동의 완료'),
  CHANGED: t('Terms changed', '요금 변경'),
  CHANGE_SCHEDULED: t("Next period's terms set", '다음 기간 요금 예약'),
  PRICE_RISE_ASKED: t('Higher price proposed', '요금 인상 제안'),
  CARD_CHANGED: t('Card changed', '카드 변경'),
  TRY_ASKED: t('Another try asked for', '재결제 요청'),
  PAUSED: t('Paused', '일시 정지'),
  RESUMED: t('Resumed', '재개'),
  CANCEL_SCHEDULED: t('Cancel scheduled', '해지 예약'),
  CANCEL_WITHDRAWN: t('Cancel taken back', '해지 예약 철회'),
  CANCELED: t('Canceled', '해지'),
  REFUND_BEGUN: t('Unused days being refunded', '미사용 일수 환불 요청'),
  REFUND_ENDED: t('Refund ended', '환불 처리 종료'),
};

const CAUSES: Record<string, string> = {
  REQUESTED: t('On request', '요청에 따른 해지'),
  UNPAID: t('Every try failed', '재시도 모두 실패'),
  NO_CONSENT: t('No consent to the first charge', '유료 전환 미동의'),
  FIRST_CHARGE_FAILED: t('The first charge failed', '첫 결제 실패'),
  CHARGE_REVERSED: t('Its charge went back as fraud or in a dispute', '부정 거래 또는 이의 제기로 결제 취소'),
} satisfies Record<NonNullable<Details['subscription']['cancelCause']>, string>;

const ACTORS: Record<string, string> = { storefront: t('Storefront', '상점'), buyer: L.buyer };

export function SubscriptionPage({ id }: { id: string }): ReactNode {
  return (
    <Loaded read={useRead('GET /subscriptions/{id}', { path: { id } })}>
      {({ subscription, planName, card, charges, timeline }) => (
        <Page
          title={planName}
          badge={<Status of={subscription.status} scope="subscription" />}
          about={copyable(id)}
          actions={<SubscriptionActions {...subscription} />}
        >
          <div className="columns">
            <Stack gap="lg">
              <Charges charges={charges} />
              <Panel title={t('Timeline', '처리 이력')}>
                <ol className="timeline">
                  {timeline.map((entry, index) => (
                    <Step key={index} {...entry} />
                  ))}
                </ol>
              </Panel>
            </Stack>
            <Standing subscription={subscription} card={card} />
          </div>
        </Page>
      )}
    </Loaded>
  );
}

function Standing({ subscription, card }: Pick<Details, 'subscription' | 'card'>): ReactNode {
  const { nextChargeAt, nextChargeAmount, scheduledChange: next, consent, cancelCause, cancelReason } = subscription;
  const cardName = [card.issuer, card.number].filter(Boolean).join(' ');
  const given = consent?.given ? t('Given', '동의함') : t('Not given', '동의 전');
  return (
    <Panel title={S.subscription}>
      <Facts
        facts={[
          [L.buyer, buyerLink(subscription.buyerId)],
          [S.plan, stacked(`${subscription.planId} × ${subscription.quantity}`, priceOf(subscription))],
          [S.period, `${subscription.currentPeriodStart} – ${subscription.currentPeriodEnd}`],
          [S.nextCharge, nextChargeAt && stacked(time(nextChargeAt), won(nextChargeAmount ?? 0))],
          [
            t('From the next period', '다음 기간부터'),
            next && stacked(`${next.planId} × ${next.quantity}`, priceOf(next)),
          ],
          [t('Consent', '동의'), consent && stacked(given, `${consent.chargeDate} · ${won(consent.amount)}`)],
          [S.decline, declineOf(subscription)],
          [
            t('Card', '카드'),
            stacked(cardName, card.usable ? term(card.gateway) : t('Cannot be charged', '결제 불가')),
          ],
          [S.ending, subscription.cancelAtPeriodEnd && subscription.currentPeriodEnd],
          [t('Canceled', '해지'), cancelCause && stacked(CAUSES[cancelCause], time(subscription.canceledAt))],
          [L.reason, cancelReason],
          [t('Reference', '참조 번호'), copyable(subscription.reference)],
          [L.created, time(subscription.createdAt)],
        ]}
      />
    </Panel>
  );
}

function Charges({ charges }: Pick<Details, 'charges'>): ReactNode {
  return (
    charges.length > 0 && (
      <Panel title={t('Charges', '결제 내역')}>
        <Rows
          rows={charges.toReversed()}
          columns={[
            { title: L.order, cell: ({ orderNo, createdAt }) => stacked(orderLink(orderNo), time(createdAt)) },
            {
              title: S.period,
              cell: (row) => stacked(`${row.periodStart} – ${row.periodEnd}`, row.kind === 'UPGRADE' && STEPS.UPGRADED),
            },
            {
              title: L.amount,
              kind: 'number',
              cell: ({ amount, refundedAmount }) =>
                stacked(won(amount), refundedAmount > 0 && `${L.refunded} ${won(refundedAmount)}`),
            },
            {
              title: L.status,
              cell: ({ outcome, declineCode }) =>
                stacked(<Status of={outcome === 'UNDECIDED' ? 'UNKNOWN' : outcome} />, mono(declineCode)),
            },
          ]}
        />
      </Panel>
    )
  );
}

function Step({ at, step, actor, status, facts }: Entry): ReactNode {
  const { amount, planId, quantity, date, orderNo, code } = facts;
  return (
    <li>
      <ThemeIcon variant="light" color={colorOf(status)} size={28} radius="xl">
        <Repeat size={14} />
      </ThemeIcon>
      <div>
        <Group gap="2px 8px" mih={28}>
          <b>{STEPS[step]}</b>
          {amount !== undefined && won(amount)}
          <Text span c="dimmed" size="xs" ml="auto">
            {time(at)}
          </Text>
        </Group>
        <Group gap="0 14px" fz={12.5} c="dimmed">
          {actor && <span>{ACTORS[actor] ?? actor.replace('operator:', `${L.operator} `)}</span>}
          {planId && <span>{quantity ? `${planId} × ${quantity}` : planId}</span>}
          {date && <span>→ {date}</span>}
          {code && <span>{CAUSES[code] ?? mono(code)}</span>}
          {orderLink(orderNo ?? null)}
        </Group>
      </div>
    </li>
  );
}
