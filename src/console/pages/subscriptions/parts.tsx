import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { Action, Setback } from '../../ui/action.js';
import { ReasonField } from '../../ui/form.js';
import type { Fact } from '../../ui/page.js';
import { mono, stacked } from '../../ui/values.js';

export type Subscription = Schemas['Subscription'];

/** The labels that the pages of subscriptions share. */
export const S = {
  churn: t('Churn', '해지율'),
  decline: t('Last decline', '마지막 거절'),
  ending: t('Ends with its period', '해지 예약'),
  joined: t('New', '신규'),
  nextCharge: t('Next charge', '다음 결제'),
  period: t('Period', '이용 기간'),
  plan: t('Plan', '요금제'),
  revenue: t('Monthly recurring revenue', '월 반복 매출'),
  subscribers: t('Subscribers', '구독자'),
  subscription: t('Subscription', '구독'),
};

const UNITS = { WEEK: t('week', '주'), MONTH: t('month', '개월'), YEAR: t('year', '년') };

export function priceOf({
  amount,
  interval,
  intervalCount: n,
}: Pick<Subscription, 'amount' | 'interval' | 'intervalCount'>): string {
  const unit = UNITS[interval];
  return t(`${won(amount)} ${n === 1 ? `a ${unit}` : `every ${n} ${unit}s`}`, `${n}${unit}마다 ${won(amount)}`);
}

export function declineOf({ lastDecline }: Subscription): ReactNode {
  if (!lastDecline) return null;
  const { code, since, needsNewCard } = lastDecline;
  const standing = needsNewCard ? t('Needs a new card', '새 카드 필요') : t(`Since ${since}`, `${since}부터`);
  return stacked(standing, mono(code));
}

export function SubscriptionActions(subscription: Subscription): ReactNode {
  const { id, status, buyerId, planId, cancelAtPeriodEnd, overdue, currentPeriodEnd } = subscription;
  const facts: Fact[] = [
    [L.buyer, buyerId],
    [S.plan, `${planId} · ${priceOf(subscription)}`],
  ];
  const running = (status === 'ACTIVE' || status === 'TRIALING') && !overdue;
  return (
    <>
      {overdue && (
        <Action
          route="POST /subscriptions/{id}/retry"
          label={t('Charge now', '지금 결제')}
          title={t('Try the renewal now?', '지금 다시 결제할까요?')}
          effect={t('It uses up none of the scheduled tries.', '예정된 재시도 횟수는 줄어들지 않습니다.')}
          facts={facts}
          input={() => ({ path: { id } })}
          done={(after) =>
            after.overdue
              ? new Setback(t('It is still not paid.', '아직 결제되지 않았습니다.'))
              : t('It is paid.', '결제되었습니다.')
          }
        />
      )}
      {status !== 'CANCELED' && !cancelAtPeriodEnd && (
        <Action
          route="POST /subscriptions/{id}/cancel"
          label={t('Cancel', '해지')}
          confirm={t('Cancel the subscription', '구독 해지')}
          title={t('Cancel this subscription?', '구독을 해지할까요?')}
          effect={
            running
              ? t(
                  `It runs until ${currentPeriodEnd}, and is not charged again.`,
                  `${currentPeriodEnd}까지 이용할 수 있고, 더 이상 결제되지 않습니다.`,
                )
              : t(
                  'It ends now. Days that are paid for and unused are refunded.',
                  '바로 해지되며, 결제했지만 쓰지 않은 일수는 환불됩니다.',
                )
          }
          facts={facts}
          input={(entries) => ({ path: { id }, body: { reason: entries.text('reason') } })}
          danger
          done={t('Canceled.', '해지했습니다.')}
        >
          <ReasonField name="reason" required />
        </Action>
      )}
    </>
  );
}
