import { Alert, Checkbox } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '../api.js';
import { t } from '../language.js';

export const UNSEEN_BUYER = t(
  'This buyer id has never been seen: it has no order, subscription or balance. It may be mistyped.',
  '주문, 구독, 잔액 내역이 전혀 없는 구매자 ID입니다. 잘못 입력하지 않았는지 확인하세요.',
);

/** Warns of an id that has never been used. With `confirm`, the form around it is not sent until a box is ticked. */
export function BuyerCheck({ buyerId, confirm }: { buyerId: string; confirm?: boolean }): ReactNode {
  if (useRead('GET /buyers/{buyerId}', { path: { buyerId } }).data?.seen !== false) return null;
  return (
    <Alert color="orange" role="note" icon={<TriangleAlert size={18} />}>
      {UNSEEN_BUYER}
      {confirm && <Checkbox key={buyerId} required mt="xs" label={t('The id is right', 'ID가 맞습니다')} />}
    </Alert>
  );
}
