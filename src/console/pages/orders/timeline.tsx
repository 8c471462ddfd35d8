import { Group, Text, ThemeIcon } from '@mantine/core';
import {
  BadgeCheck,
  BookOpen,
  CreditCard,
  FileSpreadsheet,
  KeySquare,
  Landmark,
  LockKeyhole,
  ReceiptText,
  RotateCcw,
  Scale,
  ShieldAlert,
  ShoppingBag,
  Undo2,
  Webhook,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { dateTime, won } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { say } from '../../say.js';
import { colorOf, term, type Scope, type Term } from '../../terms.js';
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
  TRANSFER: Landmark,
  HOLD: LockKeyhole,
  STATEMENT: FileSpreadsheet,
  DISPUTE: Scale,
  LEDGER: BookOpen,
  REVIEW: ShieldAlert,
  APPROVAL: BadgeCheck,
  CASH_RECEIPT: ReceiptText,
  REQUEST: KeySquare,
};

const FACT_LABELS: Record<string, string> = {
  canceledAtGateway: t('Canceled at the gateway', 'PG사 취소 금액'),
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
  transferReference: t('Transfer reference', '이체 거래번호'),
};
const CODED_FACTS = ['cause', 'gateway', 'method'];

const SCOPES: Partial<Record<Item['kind'], Scope>> = { REVIEW: 'review', STATEMENT: 'payout' };

/** Any other fact is an id or someone's own words, and is never translated. */
function factText(name: string, value: string | number): string | number {
  if (CODED_FACTS.includes(name)) return term(value as Term);
  if (name === 'canceledAtGateway') return won(Number(value));
  return name === 'error' ? say<never>(String(value)) : value;
}

export function Timeline({ items }: { items: Item[] }): ReactNode {
  return (
    <ol className="timeline">
      {items.map((item, index) => (
        <Step key={index} {...item} />
      ))}
    </ol>
  );
}

function Step({ at, timed, kind, amount, facts, lines, ...item }: Item): ReactNode {
  const Icon = ICONS[kind] ?? ShoppingBag;
  const status = item.status as Term;
  return (
    <li>
      <ThemeIcon variant="light" color={colorOf(status)} size={28} radius="xl">
        <Icon size={14} />
      </ThemeIcon>
      <div>
        <Group gap="2px 8px" mih={28}>
          <b>{term(kind, 'timeline')}</b>
          <Status of={status} scope={SCOPES[kind]} />
          {amount !== null && won(amount)}
          <Text span c="dimmed" size="xs" ml="auto">
            {timed ? time(at) : t(`${dateTime(at)} or later`, `${dateTime(at)} 이후`)}
          </Text>
        </Group>
        <Group gap="0 14px" fz={12.5}>
          {Object.entries(facts).map(([name, value]) => (
            <span key={name}>
              <Text span inherit c="dimmed">
                {FACT_LABELS[name] ?? name}
              </Text>{' '}
              {factText(name, value)}
            </span>
          ))}
        </Group>
        {lines && <EntryLines lines={lines} />}
      </div>
    </li>
  );
}
