import { Archive, Eraser } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { Action } from '../../ui/action.js';
import { ReasonField } from '../../ui/form.js';
import { Facts } from '../../ui/page.js';
import { copyable, time } from '../../ui/values.js';

export function EraseBuyer({ buyerId }: { buyerId: string }): ReactNode {
  return (
    <Action
      route="POST /buyers/{buyerId}/erase"
      danger
      icon={Eraser}
      label={t('Erase personal data', '개인정보 파기')}
      title={t("Erase this buyer's personal data?", '이 구매자의 개인정보를 파기할까요?')}
      effect={t(
        'Contacts, metadata and registered cards are erased. The contact on a paid order is kept apart for five years, as the law asks. Orders and balances stay. This cannot be undone.',
        '연락처, 메타데이터, 등록한 카드를 파기합니다. 결제된 주문의 연락처는 법에 따라 5년간 분리 보관합니다. 주문과 잔액은 그대로 남습니다. 되돌릴 수 없습니다.',
      )}
      facts={[[L.buyer, buyerId]]}
      input={(form) => ({ path: { buyerId }, body: { reason: form.text('reason') } })}
      done={({ orders, retainedOrders, retainedUntil, removedCards }) => (
        <Facts
          facts={[
            [t('Orders cleared', '파기한 주문'), count(orders)],
            [t('Of those, kept apart', '그중 분리 보관'), count(retainedOrders)],
            [t('Kept until', '보관 기한'), time(retainedUntil)],
            [t('Cards removed', '삭제한 카드'), count(removedCards)],
          ]}
        />
      )}
    >
      <ReasonField name="reason" required />
    </Action>
  );
}

export function RetainedCustomer({ orderNo }: { orderNo: string }): ReactNode {
  return (
    <Action
      route="POST /orders/{orderNo}/retained-customer"
      icon={Archive}
      label={t('Erased contact', '분리 보관 정보')}
      confirm={t('Show', '조회')}
      title={t('Read the contact that is kept apart', '분리 보관 중인 연락처 조회')}
      effect={t(
        "Only for a dispute or an authority's request, after the buyer's data was erased.",
        '개인정보를 파기한 구매자에 대해, 분쟁 처리나 관계 기관의 요청이 있을 때만 조회하세요.',
      )}
      input={(form) => ({ path: { orderNo }, body: { reason: form.text('reason') } })}
      done={({ name, phone, email }) => (
        <Facts
          facts={[
            [L.name, name],
            [t('Phone', '전화번호'), copyable(phone)],
            [t('Email', '이메일'), copyable(email)],
          ]}
        />
      )}
    >
      <ReasonField name="reason" required />
    </Action>
  );
}
