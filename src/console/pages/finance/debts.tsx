import { HandCoins } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '../../api.js';
import { count, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { List } from '../../ui/list.js';
import { Figures, Panel } from '../../ui/page.js';
import { Empty, Loaded } from '../../ui/states.js';
import { sellerLink, stacked, time } from '../../ui/values.js';

export function Debts(): ReactNode {
  const read = useRead('GET /seller-debts/by-age');
  return (
    <>
      <Panel>
        <Loaded read={read}>
          {({ ages }) => (
            <Figures
              figures={ages.map(({ fromDays, toDays, sellers, amount }) => [
                toDays === null
                  ? t(`${fromDays} days or more`, `${fromDays}일 이상`)
                  : t(`${fromDays} to ${toDays} days`, `${fromDays}~${toDays}일`),
                won(amount),
                t(`Sellers: ${count(sellers)}`, `판매자 ${count(sellers)}곳`),
              ])}
            />
          )}
        </Loaded>
      </Panel>
      <Panel>
        <List
          route="GET /seller-debts"
          columns={[
            {
              title: L.seller,
              kind: 'prose',
              cell: ({ name, sellerId }) => stacked(sellerLink(sellerId, name), sellerId),
            },
            { title: t('Owes', '미수금'), kind: 'number', cell: ({ amount }) => <b>{won(amount)}</b> },
            { title: t('Days', '경과일'), kind: 'number', cell: ({ ageDays }) => count(ageDays) },
            { title: t('Since', '발생 일시'), cell: ({ since }) => time(since) },
          ]}
          empty={<Empty icon={HandCoins} title={t('No seller owes anything', '미수금이 있는 판매자가 없습니다')} />}
        />
      </Panel>
    </>
  );
}
