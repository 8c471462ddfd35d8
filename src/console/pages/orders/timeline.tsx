import { Group, Text, ThemeIcon } from '@mantine/core';
import {
  BadgeCheck,
  BookOpen,
  CreditCard,
  KeySquare,
  LockKeyhole,
  ReceiptText,
  RotateCcw,
  ShieldAlert,
  ShoppingBag,
  Undo2,
  Webhook,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { colorOf, term, type Term } from '../../terms.js';
import { Status, time } from '../../ui/values.js';
import { EntryLines } from '../finance/ledger.js';
import { ISSUE_NUMBER } from './cash-receipts.js';

type Item = Schemas['TimelineItem'];

const ICONS: Record<Item['kind'], LucideIcon> = {
  ORDER: ShoppingBag,
  PAYMENT: CreditCard,
  WEBHOOK: Webhook,
  REFUND: RotateCcw,
  COMPENSATION: Undo2,
  HOLD: LockKeyhole,
  LEDGER: BookOpen,
  REVIEW: ShieldAlert,
  APPROVAL: BadgeCheck,
  CASH_RECEIPT: ReceiptText,
  REQUEST: KeySquare,
};

const FACT_LABELS: Record<string, string> = {
  cause: t('By', '요청 주체'),
  decidedBy: t('Decided by', '처리자'),
  error: t('Error', '오류'),
  eventType: t('Event', '이벤트'),
  gateway: L.gateway,
  issueNumber: ISSUE_NUMBER,
  lineNo: t('Line', '품목'),
  method: t('Method', '수단'),
  note: L.note,
  paymentKey: L.paymentKey,
  reason: L.reason,
  received: t('Deliveries', '수신 횟수'),
  requestedBy: t('Requested by', '요청자'),
  route: t('Route', '경로'),
  sellerId: L.seller,
  storeKey: t('Key', '키'),
  transactionKey: t('Transaction', '거래 키'),
};
/** The other facts are someone's own words, and are never translated. */
const CODED_FACTS = ['cause', 'gateway', 'method'];

export function Timeline({ items }: { items: Item[] }): ReactNode {
  return (
    <ol className="timeline">
      {items.map((item, index) => (
        <Step key={index} {...item} />
      ))}
    </ol>
  );
}

function Step({ at, kind, amount, facts, lines, ...item }: Item): ReactNode {
  const Icon = ICONS[kind] ?? ShoppingBag;
  const status = item.status as Term;
  return (
    <li>
      <ThemeIcon variant="light" color={colorOf(status)} size={28} radius="xl">
        <Icon size={14} />
      </ThemeIcon>
      <div>
        <Group gap="2px 8px" mih={28}>
          <b>{term(kind)}</b>
          <Status of={status} scope={kind === 'REVIEW' ? 'review' : undefined} />
          {amount !== null && won(amount)}
          <Text span c="dimmed" size="xs" ml="auto">
            {time(at)}
          </Text>
        </Group>
        <Group gap="0 14px" fz={12.5}>
          {Object.entries(facts).map(([name, value]) => (
            <span key={name}>
              <Text span inherit c="dimmed">
                {FACT_LABELS[name] ?? name}
              </Text>{' '}
              {CODED_FACTS.includes(name) ? term(value as Term) : name === 'error' ? say(String(value)) : value}
            </span>
          ))}
        </Group>
        {lines && <EntryLines lines={lines} />}
      </div>
    </li>
  );
}
