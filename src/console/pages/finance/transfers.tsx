import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { won } from '../../format.js';
import { L, REQUEST } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import type { Term } from '../../terms.js';
import { Action } from '../../ui/action.js';
import { Segments, TextFilter, useChoice, useFilter } from '../../ui/filters.js';
import { ReasonField, TextField } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Panel, type Fact } from '../../ui/page.js';
import { bankAccount, sellerLink, stacked, Status, time } from '../../ui/values.js';

type Payout = Schemas['Payout'];

export const PAYOUTS = t('Payouts', '지급 건');

export function MarkPaid({ of, id, facts }: { of: 'payouts' | 'payout-files'; id: string; facts: Fact[] }): ReactNode {
  return (
    <Action
      route={`POST /${of}/{id}/mark-paid`}
      asks={{ kind: 'PAYOUT', subject: id }}
      label={t('Mark paid', '지급 완료')}
      title={t('Request to mark as paid', '지급 완료 처리 요청')}
      effect={REQUEST.effect}
      facts={facts}
      input={(form) => ({ path: { id }, body: { reason: form.text('reason') } })}
      done={REQUEST.done}
    >
      <TextField name="reason" label={t("The bank's reference", '은행 이체 번호')} maxLength={200} required />
    </Action>
  );
}

/** With `of`, that seller's alone. */
export function Transfers({ of }: { of?: string }): ReactNode {
  const status = useChoice('status', ['ALL', 'EXPORTED', 'PAID', 'RETURNED', 'STUCK']);
  const { value } = status;
  const chosen = value === 'ALL' ? {} : value === 'STUCK' ? { only: value } : { status: value };
  const file = useFilter('fileId');
  const seller = useFilter('sellerId');
  return (
    <Panel
      title={PAYOUTS}
      tools={
        !of && (
          <>
            <Segments choice={status} scope="payout" />
            <TextFilter filter={file} label={t('File id', '파일 ID')} />
            <TextFilter filter={seller} label={L.sellerId} />
          </>
        )
      }
    >
      <List
        route="GET /payouts"
        query={{ ...chosen, fileId: file.value, sellerId: of ?? seller.value }}
        columns={[
          !of && {
            title: L.seller,
            kind: 'prose',
            cell: ({ sellerName, sellerId }) => stacked(sellerLink(sellerId, sellerName), sellerId),
          },
          { title: L.bankAccount, cell: (payout) => bankAccount(payout.bankAccount) },
          {
            title: L.amount,
            kind: 'number',
            cell: (payout) => stacked(<b>{won(payout.amount)}</b>, deductions(payout)),
          },
          {
            title: L.status,
            kind: 'prose',
            cell: (payout) => (
              <>
                <Status of={stageOf(payout)} scope="payout" />
                <Text size="xs" c="dimmed">
                  {say(payout.returnReason) ?? (payout.status === 'EXPORTED' && say(payout.transfer?.problem))}
                </Text>
              </>
            ),
          },
          { title: L.time, cell: ({ returnedAt, paidAt, exportedAt }) => time(returnedAt ?? paidAt ?? exportedAt) },
        ]}
        actions={(payout) => <Outcomes {...payout} />}
      />
    </Panel>
  );
}

function deductions({ setOffAmount, incomeTax, localTax }: Payout): ReactNode {
  const [setOff, tax] = [won(setOffAmount), won(incomeTax + localTax)];
  return (
    <>
      {setOffAmount > 0 && <div>{t(`${setOff} kept back for refunds and charges`, `환불·차감분 ${setOff} 공제`)}</div>}
      {incomeTax > 0 && <div>{t(`${tax} of tax withheld`, `원천징수 ${tax}`)}</div>}
    </>
  );
}

function stageOf({ status, transfer }: Payout): Term {
  const state = transfer?.state;
  return state === undefined || state === 'COMPLETED' || state === 'ENDED' ? status : state;
}

function Outcomes({ id, status, provider, transfer, sellerName, amount, bankAccount: account }: Payout): ReactNode {
  const state = transfer?.state;
  const facts: Fact[] = [
    [L.seller, sellerName],
    [L.bankAccount, bankAccount(account)],
    [L.amount, won(amount)],
  ];
  return (
    <>
      {transfer?.needsOperator && (
        <Action
          route="POST /payouts/{id}/retry"
          label={L.retry}
          title={t('Take this transfer up now?', '지금 다시 시도할까요?')}
          effect={t(
            'One that may have been made is looked up first, and never sent twice.',
            '이미 이체되었을 수 있는 건은 먼저 조회하므로 두 번 이체되지 않습니다.',
          )}
          facts={facts}
          input={() => ({ path: { id } })}
          done={t('It is taken up in a moment.', '곧 다시 처리합니다.')}
        />
      )}
      {status === 'EXPORTED' && (provider === 'file' || state === 'IN_DOUBT') && (
        <MarkPaid of="payouts" id={id} facts={facts} />
      )}
      {status !== 'RETURNED' && state !== 'SENT' && state !== 'ACCEPTED' && (
        <Action
          route="POST /payouts/{id}/mark-returned"
          asks={{ kind: 'PAYOUT_RETURN', subject: id }}
          danger
          label={t('Mark returned', '반송 처리')}
          title={t('Did the bank return this payout?', '은행이 이 지급을 반송했나요?')}
          effect={t(
            'Once another operator approves, the next transfer file pays it again.',
            '다른 운영자가 승인하면 다음 이체 파일에 다시 포함됩니다.',
          )}
          facts={facts}
          input={(form) => ({ path: { id }, body: { reason: form.text('reason') } })}
          done={REQUEST.done}
        >
          <ReasonField name="reason" required />
        </Action>
      )}
    </>
  );
}
