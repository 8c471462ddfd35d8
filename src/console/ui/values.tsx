import { ActionIcon, Anchor, Badge, CopyButton, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { call, type Schemas } from '../api.js';
import { dateTime } from '../format.js';
import { t } from '../language.js';
import { colorOf, term, type Scope, type Term } from '../terms.js';

export function Status({ of, scope }: { of: Term; scope?: Scope }): ReactNode {
  return <Badge color={colorOf(of)}>{term(of, scope)}</Badge>;
}

export function time(instant: string | null | undefined): ReactNode {
  return instant ? <time dateTime={instant}>{dateTime(instant)}</time> : null;
}

export function orderLink(orderNo: string | null): ReactNode {
  return (
    orderNo && (
      <Anchor component={Link} href={`/orders/${encodeURIComponent(orderNo)}`} className="id">
        {orderNo}
      </Anchor>
    )
  );
}

/** In the query, because a buyer's id may hold slashes and dots. */
export function buyerLink(id: string): ReactNode {
  return (
    <Anchor component={Link} href={`/buyer?${new URLSearchParams({ id })}`} inherit className="clipped" title={id}>
      {id}
    </Anchor>
  );
}

const NAME_FRESH_MS = 5 * 60_000;

/** The id stands in until the name has come. A name seldom changes, so it is not polled as other reads are. */
export function SellerName({ id }: { id: string }): ReactNode {
  const { data: name } = useQuery({
    queryKey: ['read', 'seller name', id],
    queryFn: async () => (await call('GET /sellers/{sellerId}', { path: { sellerId: id } })).name,
    staleTime: NAME_FRESH_MS,
  });
  return <span title={id}>{name ?? id}</span>;
}

/** Looks the name up unless it is given. */
export function sellerLink(id: string, name?: string): ReactNode {
  return (
    <Anchor component={Link} href={`/settlements?${new URLSearchParams({ seller: id })}`} inherit title={id}>
      {name ?? <SellerName id={id} />}
    </Anchor>
  );
}

export function mono(value: string | null): ReactNode {
  return value && <span className="id">{value}</span>;
}

export function bankAccount({ bank, number, holder }: Schemas['MaskedBankAccount']): ReactNode {
  return stacked(`${bank} ${number}`, holder);
}

/** Who closed an item of a queue, when, and with what words. */
export function decision(by: string | null, at: string | null, note: string | null): ReactNode {
  return at && stacked(note, [by, dateTime(at)].filter(Boolean).join(' · '));
}

export function copyable(value: string | null | undefined): ReactNode {
  return (
    value && (
      <span className="copyable">
        <span className="id">{value}</span>
        <CopyButton value={value}>
          {({ copied, copy }) => (
            <ActionIcon variant="subtle" color="gray" size="xs" aria-label={t('Copy', '복사')} onClick={copy}>
              {copied ? <Check size={12} /> : <Copy size={12} />}
            </ActionIcon>
          )}
        </CopyButton>
      </span>
    )
  );
}

/** A cell of two lines, the second one quieter. */
export function stacked(main: ReactNode, detail: ReactNode): ReactNode {
  return (
    <>
      {main}
      <Text component="div" size="xs" c="dimmed">
        {detail}
      </Text>
    </>
  );
}
