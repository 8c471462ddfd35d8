import {
  BadgeCheck,
  Banknote,
  BookOpen,
  CalendarCheck,
  CalendarX,
  CircleHelp,
  CreditCard,
  FileSpreadsheet,
  FileText,
  Gavel,
  GitCompareArrows,
  History,
  ListChecks,
  KeyRound,
  KeySquare,
  Landmark,
  LayoutDashboard,
  MailWarning,
  ReceiptText,
  Repeat,
  Scale,
  ShieldAlert,
  ShoppingBag,
  SlidersHorizontal,
  Undo2,
  UserRound,
  Webhook,
  type LucideIcon,
} from 'lucide-react';
import type { Reading, Schemas } from '../api.js';
import { t } from '../language.js';

export interface Section {
  path: string;
  title: string;
  icon: LucideIcon;
  /** A role that may not read this is not shown the way there. */
  reads: Reading;
  /** What waits there for a person. */
  queues?: (keyof Schemas['Queues'])[];
}

export const SECTIONS = {
  overview: { path: '/', title: t('Overview', '개요'), icon: LayoutDashboard, reads: 'GET /overview' },
  orders: { path: '/orders', title: t('Orders', '주문'), icon: ShoppingBag, reads: 'GET /orders' },
  payments: { path: '/payments', title: t('Payments', '결제 내역'), icon: CreditCard, reads: 'GET /payments' },
  buyer: { path: '/buyer', title: t('Buyers', '구매자'), icon: UserRound, reads: 'GET /buyers/{buyerId}/balances' },
  subscriptions: {
    path: '/subscriptions',
    title: t('Subscriptions', '구독'),
    icon: Repeat,
    reads: 'GET /subscriptions',
  },
  overdueRenewals: {
    path: '/overdue-renewals',
    title: t('Overdue renewals', '미납 구독'),
    icon: CalendarX,
    reads: 'GET /subscriptions/postponed',
    queues: ['pastDueSubscriptions', 'postponedRenewals'],
  },
  cashReceipts: {
    path: '/cash-receipts',
    title: t('Cash receipts', '현금영수증'),
    icon: ReceiptText,
    reads: 'GET /cash-receipts',
    queues: ['failedCashReceipts'],
  },
  unknown: {
    path: '/unknown-payments',
    title: t('Unknown payments', '미확인 결제'),
    icon: CircleHelp,
    reads: 'GET /payments/unknown',
    queues: ['unknownPayments', 'pendingRefunds'],
  },
  compensations: {
    path: '/compensations',
    title: t('Compensations', '보상 취소'),
    icon: Undo2,
    reads: 'GET /compensations',
    queues: ['failedCompensations'],
  },
  cancelsToReview: {
    path: '/cancels-to-review',
    title: t('Cancels to review', '확인할 취소'),
    icon: ListChecks,
    reads: 'GET /refunds/under-review',
    queues: ['cancelsToReview'],
  },
  unpaidRefunds: {
    path: '/unpaid-refunds',
    title: t('Unpaid refunds', '미지급 환불'),
    icon: Landmark,
    reads: 'GET /refunds/refused',
    queues: ['refusedRefunds', 'bouncedRefunds'],
  },
  disputes: {
    path: '/disputes',
    title: t('Disputes', '이의 제기'),
    icon: Gavel,
    reads: 'GET /disputes',
    queues: ['disputes'],
  },
  approvals: {
    path: '/approvals',
    title: t('Approvals', '승인 요청'),
    icon: BadgeCheck,
    reads: 'GET /approvals',
    queues: ['approvals'],
  },
  fraudReviews: {
    path: '/fraud-reviews',
    title: t('Fraud reviews', '이상거래 심사'),
    icon: ShieldAlert,
    reads: 'GET /fraud-reviews',
    queues: ['fraudReviews'],
  },
  mismatches: {
    path: '/mismatches',
    title: t('Mismatches', '대사 불일치'),
    icon: GitCompareArrows,
    reads: 'GET /reconciliations/mismatches',
    queues: ['mismatches'],
  },
  deadLetters: {
    path: '/dead-letters',
    title: t('Dead letters', '실패한 이벤트'),
    icon: MailWarning,
    reads: 'GET /dead-letters',
    queues: ['deadLetters'],
  },
  settlements: { path: '/settlements', title: t('Settlements', '정산'), icon: FileText, reads: 'GET /settlements' },
  payouts: {
    path: '/payouts',
    title: t('Payouts', '지급'),
    icon: Banknote,
    reads: 'GET /payouts',
    queues: ['payoutsDue', 'stuckPayouts'],
  },
  deposits: { path: '/deposits', title: t('Deposits', '정산 입금'), icon: Landmark, reads: 'GET /deposits' },
  reports: { path: '/reports', title: t('Reports', '보고서'), icon: FileSpreadsheet, reads: 'GET /reports/balances' },
  periods: { path: '/periods', title: t('Month-end', '월 마감'), icon: CalendarCheck, reads: 'GET /periods' },
  ledger: { path: '/ledger', title: t('Ledger', '원장'), icon: BookOpen, reads: 'GET /ledger/entries' },
  audit: { path: '/audit', title: t('Audit of the books', '장부 검증'), icon: Scale, reads: 'GET /overview' },
  fraudRules: {
    path: '/fraud-rules',
    title: t('Fraud rules', '이상거래 규칙'),
    icon: SlidersHorizontal,
    reads: 'GET /fraud-rules',
  },
  operators: { path: '/operators', title: t('Operators', '운영자'), icon: KeyRound, reads: 'GET /operators' },
  storeKeys: { path: '/store-keys', title: t('Store keys', '상점 키'), icon: KeySquare, reads: 'GET /store-keys' },
  webhooks: { path: '/webhooks', title: t('Webhooks', '웹훅'), icon: Webhook, reads: 'GET /webhook-endpoints' },
  auditLog: { path: '/audit-log', title: t('Audit log', '감사 로그'), icon: History, reads: 'GET /audit-log' },
} satisfies Record<string, Section>;

export type SectionName = keyof typeof SECTIONS;
