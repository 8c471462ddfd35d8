import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { term } from '../../terms.js';
import { Segments, TextFilter, unlessAll, useChoice, useFilter } from '../../ui/filters.js';
import { List } from '../../ui/list.js';
import { Panel } from '../../ui/page.js';
import { Empty } from '../../ui/states.js';
import { sellerLink, stacked, Status } from '../../ui/values.js';
import { ADJUSTMENT, GROSS, Statement } from './statement.js';

export const PERIOD_END = t('Period end', '정산 기준일');

/** With `of`, that seller's alone. */
export function Statements({ of }: { of?: string }): ReactNode {
  const status = useChoice('status', ['ALL', 'PENDING', 'EXPORTED', 'PAID', 'RETURNED', 'CARRIED_FORWARD']);
  const seller = useFilter('sellerId');
  const filtered = status.value !== 'ALL' || seller.value !== undefined;
  return (
    <Panel
      title={of && term('statements')}
      tools={
        !of && (
          <>
            <Segments choice={status} scope="payout" />
            <TextFilter filter={seller} label={L.sellerId} />
          </>
        )
      }
    >
      <List
        route="GET /settlements"
        query={{ status: unlessAll(status), sellerId: of ?? seller.value }}
        columns={[
          !of && {
            title: L.seller,
            kind: 'prose',
            cell: ({ sellerId, sellerName }) => stacked(sellerLink(sellerId, sellerName), sellerId),
          },
          { title: PERIOD_END, cell: ({ periodEnd }) => periodEnd },
          { title: GROSS, kind: 'number', cell: ({ grossAmount }) => won(grossAmount) },
          {
            title: t('Fee and VAT', '수수료·부가세'),
            kind: 'number',
            cell: (row) => won(-row.feeAmount - row.feeVatAmount),
          },
          {
            title: ADJUSTMENT,
            kind: 'number',
            cell: ({ adjustmentAmount }) => (adjustmentAmount ? won(adjustmentAmount) : null),
          },
          { title: L.net, kind: 'number', cell: ({ netAmount }) => <b>{won(netAmount)}</b> },
          { title: t('Payout date', '지급일'), cell: ({ payoutDate }) => payoutDate },
          { title: L.status, cell: (row) => <Status of={row.status} scope="payout" /> },
        ]}
        actions={(statement) => <Statement statement={statement} />}
        empty={
          !filtered && (
            <Empty icon={FileText} title={t('No statements yet', '아직 정산서가 없습니다')}>
              {t(
                "The first is made after a buyer confirms the purchase of a seller's goods.",
                '구매자가 판매자 상품의 구매를 확정한 뒤에 만들어집니다.',
              )}
            </Empty>
          )
        }
      />
    </Panel>
  );
}
