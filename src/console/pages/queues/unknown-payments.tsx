import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Result } from '../../api.js';
import { count } from '../../format.js';
import { t } from '../../language.js';
import { SECTIONS } from '../../shell/sections.js';
import { Action, Setback } from '../../ui/action.js';
import { List } from '../../ui/list.js';
import { Page, Panel } from '../../ui/page.js';
import { AllClear, Empty } from '../../ui/states.js';
import { Sync } from '../orders/order.js';
import { EndPayment, EndRefund } from './end-unknown.js';
import { RefundsInDoubt } from './refunds-in-doubt.js';
import { REFUND_COLUMNS, RETRY_COLUMNS } from './retries.js';

function summary({ checked, resolved, failed }: Result<'POST /payments/recover'>): string | Setback {
  const tally = t(
    `Resolved ${count(resolved)} of ${count(checked)}.`,
    `${count(checked)}건 중 ${count(resolved)}건을 확정했습니다.`,
  );
  if (failed === 0)
    return resolved === checked
      ? tally
      : new Setback(`${tally} ${t('The rest still wait.', '나머지는 아직 대기 중입니다.')}`);
  const failures = t(
    `Refunds that failed: ${count(failed)}. That money has not gone back, and must be refunded anew.`,
    `환불 ${count(failed)}건이 실패했습니다. 돈이 돌아가지 않았으므로 다시 환불해야 합니다.`,
  );
  return new Setback(`${failures} ${tally}`);
}

export function UnknownPayments(): ReactNode {
  return (
    <Page
      title={SECTIONS.unknown.title}
      about={t(
        'The gateway has yet to say how these ended. Their stock and balances stay reserved while Tongbo keeps asking.',
        'PG사의 결과를 아직 받지 못한 건입니다. 재고와 잔액을 확보해 둔 채 자동으로 계속 조회합니다.',
      )}
      actions={
        <Action
          route="POST /payments/recover"
          primary
          icon={RefreshCw}
          label={t('Look all up now', '지금 모두 조회')}
          title={t('Look them all up now?', '지금 모두 조회할까요?')}
          effect={t(
            'A payment that the buyer has authorised may be charged, and a pending refund may be paid out. Neither can happen twice.',
            '구매자가 인증한 결제는 승인되고, 진행 중인 환불은 실행될 수 있습니다. 중복으로 처리되지는 않습니다.',
          )}
          done={summary}
        />
      }
    >
      <RefundsInDoubt />
      <Panel title={t('Payments', '결제')}>
        <List
          route="GET /payments/unknown"
          columns={RETRY_COLUMNS}
          actions={(payment) => (
            <>
              <Sync order={payment} />
              {payment.status === 'UNKNOWN' && <EndPayment {...payment} />}
            </>
          )}
          empty={<AllClear title={t('Every payment has a known outcome', '결과를 모르는 결제가 없습니다')} />}
        />
      </Panel>
      <Panel title={t('Pending refunds', '진행 중인 환불')}>
        <List
          route="GET /refunds/pending"
          columns={REFUND_COLUMNS}
          actions={(refund) => <EndRefund {...refund} />}
          empty={
            <Empty title={t('No refund is waiting', '기다리는 환불이 없습니다')}>
              {t(
                'A refund that has failed leaves this list, and waits among the unpaid refunds.',
                '실패한 환불은 이 목록에서 빠지고 미지급 환불 목록에 표시됩니다.',
              )}
            </Empty>
          }
        />
      </Panel>
    </Page>
  );
}
