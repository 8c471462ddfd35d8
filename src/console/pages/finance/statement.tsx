import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { percent, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { term } from '../../terms.js';
import { DownloadButton } from '../../ui/action.js';
import { List } from '../../ui/list.js';
import { Figures, Panel, Sheet } from '../../ui/page.js';
import { orderLink, stacked, time } from '../../ui/values.js';

export const GROSS = t('Gross', '판매액');
export const ADJUSTMENT = t('Adjustment', '조정');

export function Statement({ statement }: { statement: Schemas['NamedSettlement'] }): ReactNode {
  const { id, sellerName, status, periodEnd, payoutDate, feeVatAmount } = statement;
  const lines = t('Lines', '내역');
  return (
    <Sheet id={id} label={lines} title={`${sellerName} · ${periodEnd} · ${term(status, 'payout')}`}>
      <Panel>
        <Figures
          figures={[
            [GROSS, won(statement.grossAmount)],
            [L.fee, won(statement.feeAmount), `${L.vat} ${won(feeVatAmount)}`],
            [ADJUSTMENT, won(statement.adjustmentAmount)],
            [L.net, won(statement.netAmount), t(`Payout date ${payoutDate}`, `지급일 ${payoutDate}`)],
          ]}
        />
      </Panel>
      <Panel title={lines} tools={<DownloadButton route="GET /settlements/{id}/lines.csv" path={{ id }} />}>
        <List
          route="GET /settlements/{id}/lines"
          path={{ id }}
          columns={[
            { title: L.kind, cell: ({ kind, occurredAt }) => stacked(term(kind), time(occurredAt)) },
            { title: L.order, cell: ({ orderNo, reason }) => orderLink(orderNo) ?? reason },
            { title: L.amount, kind: 'number', cell: ({ amount }) => won(amount) },
            {
              title: L.fee,
              kind: 'number',
              cell: ({ feeAmount, feeBps }) => stacked(won(feeAmount), feeBps !== null && percent(feeBps)),
            },
            { title: L.vat, kind: 'number', cell: (line) => won(line.feeVatAmount) },
            { title: L.net, kind: 'number', cell: ({ netAmount }) => <b>{won(netAmount)}</b> },
          ]}
        />
      </Panel>
    </Sheet>
  );
}
