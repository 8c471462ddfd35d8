import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead, type Schemas } from '../../api.js';
import { dateTime, percent, won } from '../../format.js';
import { L, REQUEST } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { term } from '../../terms.js';
import { Action } from '../../ui/action.js';
import { NumberField, ReasonField, TextField } from '../../ui/form.js';
import { Facts, Figures, Page, Panel } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { bankAccount, mono, stacked, Status } from '../../ui/values.js';
import { WaitingRequests } from '../../ui/waiting.js';
import { ConfirmAccount, HOLDER_CHECK, holderCheck } from './seller-accounts.js';
import { Statements } from './statements.js';
import { Transfers } from './transfers.js';

type Props = { seller: Schemas['Seller'] };

export function Seller({ sellerId }: { sellerId: string }): ReactNode {
  const read = useRead('GET /sellers/{sellerId}', { path: { sellerId } });
  return (
    <Loaded read={read}>
      {(seller) => (
        <Page
          title={seller.name}
          about={mono(sellerId)}
          actions={
            <>
              <ConfirmAccount seller={seller} />
              <Adjust seller={seller} />
              <Hold seller={seller} />
            </>
          }
        >
          {seller.hold && (
            <Alert
              color="red"
              title={t(`On hold since ${dateTime(seller.hold.since)}`, `${dateTime(seller.hold.since)}부터 지급 보류`)}
            >
              {seller.hold.reason}
            </Alert>
          )}
          <WaitingRequests kind="SELLER_ADJUSTMENT" subject={sellerId} />
          <Balance sellerId={sellerId} />
          <Profile seller={seller} />
          <Transfers of={sellerId} />
          <Statements of={sellerId} />
        </Page>
      )}
    </Loaded>
  );
}

function Balance({ sellerId }: { sellerId: string }): ReactNode {
  const read = useRead('GET /sellers/{sellerId}/balance', { path: { sellerId } });
  return (
    <Panel>
      <Loaded read={read}>
        {({ held, payable, inTransit }) => (
          <Figures
            figures={[
              [t('In escrow', '구매 확정 대기'), won(held)],
              [t('Owed now', '미지급 잔액'), won(payable)],
              [t('Of that, in open payouts', '그중 이체 중'), won(inTransit)],
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

function Profile({ seller }: Props): ReactNode {
  const { sellerId } = seller;
  const recipient = useRead('GET /payout-recipients', { query: { sellerId } }).data?.data[0];
  return (
    <Panel title={t('Details', '판매자 정보')} tools={<Recheck sellerId={sellerId} />}>
      <Facts
        facts={[
          [L.kind, seller.businessType && term(seller.businessType)],
          [t('Business number', '사업자등록번호'), seller.businessNumber?.replace(/(\d{3})(\d{2})/, '$1-$2-')],
          [t('Representative', '대표자'), seller.representativeName],
          [t('Email', '이메일'), seller.email],
          [t('Phone', '전화번호'), seller.phone],
          [L.fee, percent(seller.feeBps)],
          [t('Payout cycle', '지급 주기'), term(seller.payoutCycle)],
          [t('Withholding', '원천징수'), seller.withholdIncomeTax && '3.3%'],
          [L.bankAccount, seller.bankAccount ? bankAccount(seller.bankAccount) : t('Missing', '미등록')],
          [HOLDER_CHECK, holderCheck(seller)],
          [
            t('Payout service', '지급대행'),
            recipient && stacked(<Status of={recipient.status} />, say(recipient.problem)),
          ],
        ]}
      />
    </Panel>
  );
}

export function Recheck({ sellerId }: { sellerId: string }): ReactNode {
  return (
    <Action
      route="POST /sellers/{sellerId}/recheck"
      label={t('Check again', '다시 조회')}
      title={t('Check this seller again?', '이 판매자를 다시 조회할까요?')}
      effect={t(
        'The bank is asked for the holder, and the payout service for the status.',
        '은행에 예금주를, 지급대행사에 셀러 상태를 다시 조회합니다.',
      )}
      input={() => ({ path: { sellerId } })}
      done={t('Asked. The answers follow shortly.', '조회를 요청했습니다. 잠시 후 반영됩니다.')}
    />
  );
}

function Hold({ seller: { sellerId, name, hold } }: Props): ReactNode {
  const words = hold
    ? {
        label: t('Lift the hold', '보류 해제'),
        effect: t('The next batch pays all that has come due.', '지급일이 된 정산서를 다음 지급부터 모두 지급합니다.'),
        done: t('The hold is lifted.', '보류를 해제했습니다.'),
      }
    : {
        label: t('Hold payouts', '지급 보류'),
        effect: t(
          'Statements are still made, but nothing is paid. A bank file that was made before still has this seller.',
          '정산서는 계속 만들지만 지급하지 않습니다. 이미 만든 이체 파일에서는 빠지지 않습니다.',
        ),
        done: t('On hold.', '지급을 보류했습니다.'),
      };
  return (
    <Action
      // A dialog that is open closes if somebody else changes the hold, so that it cannot do the opposite of what it says.
      key={words.label}
      route={`POST /sellers/{sellerId}/${hold ? 'unhold' : 'hold'}`}
      danger={!hold}
      {...words}
      title={words.label}
      facts={[[L.seller, name]]}
      input={(form) => ({ path: { sellerId }, body: { reason: form.text('reason') } })}
    >
      <ReasonField name="reason" required />
    </Action>
  );
}

function Adjust({ seller: { sellerId, name } }: Props): ReactNode {
  return (
    <Action
      route="POST /seller-adjustments"
      asks={{ kind: 'SELLER_ADJUSTMENT', subject: sellerId }}
      label={t('Adjust', '금액 조정')}
      title={t("Request to adjust the seller's balance", '판매자 정산 조정 요청')}
      {...REQUEST}
      facts={[[L.seller, name]]}
      input={(form) => ({ body: { sellerId, amount: form.number('amount'), reason: form.text('reason') } })}
    >
      <NumberField
        name="amount"
        label={L.amount}
        description={t('Negative for a penalty or an advertising fee.', '위약금이나 광고비는 음수로 입력합니다.')}
        required
      />
      <TextField
        name="reason"
        label={L.reason}
        description={t('The seller reads it in the statement.', '판매자의 정산서에 표시됩니다.')}
        maxLength={200}
        required
      />
    </Action>
  );
}
