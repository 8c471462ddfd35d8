import { z } from 'zod';
import type { Step } from '../../../../platform/history.js';
import { ledgerEntryView } from '../../../ledger/index.js';

export const timelineItem = z
  .object({
    at: z.iso.datetime(),
    timed: z.boolean().describe('False if no time was kept for it. It then came at `at` or later.'),
    kind: z.enum([
      'ORDER',
      'PAYMENT',
      'WEBHOOK',
      'REFUND',
      'COMPENSATION',
      'TRANSFER',
      'HOLD',
      'STATEMENT',
      'DISPUTE',
      'LEDGER',
      'REVIEW',
      'APPROVAL',
      'CASH_RECEIPT',
      'REQUEST',
    ]),
    status: z.string().describe('As it stood then. For a ledger entry, its type.'),
    amount: z.int().nullable().describe('As it stood then.'),
    facts: z.record(z.string(), z.union([z.string(), z.number()])).describe('For people to read. Its keys may change.'),
    lines: ledgerEntryView.shape.lines.optional(),
  })
  .meta({ id: 'TimelineItem' });
export type TimelineItem = z.output<typeof timelineItem>;

type Kind = TimelineItem['kind'];
export type Facts = Record<string, string | number | null>;

export function item(
  at: Date | string,
  kind: Kind,
  status: string,
  amount: number | null,
  given: Facts = {},
): TimelineItem {
  const facts = Object.entries(given).filter((fact): fact is [string, string | number] => fact[1] !== null);
  return { at: new Date(at).toISOString(), timed: true, kind, status, amount, facts: Object.fromEntries(facts) };
}

export function untimed(known: TimelineItem): TimelineItem {
  return { ...known, timed: false };
}

export function itemOfStep(kind: Kind, step: Step, more: Facts = {}): TimelineItem {
  return { ...item(step.at, kind, step.status, step.amount, { ...step.facts, ...more }), timed: !step.untimed };
}
