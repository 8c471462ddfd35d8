import { Stack, Text } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { call, type Input, type Schemas } from '../../api.js';
import { count, signedWon, won } from '../../format.js';
import { t } from '../../language.js';
import { term } from '../../terms.js';
import { Entries, ErrorText } from '../../ui/form.js';
import { Facts, type Fact } from '../../ui/page.js';
import { SellerName } from '../../ui/values.js';

type Preview = Schemas['RefundPreview'];
type PreviewRoute = 'POST /force-cancels/preview' | 'POST /refunds/{id}/reassign/preview';

const wonIfAny = (amount: number): string | null => (amount === 0 ? null : won(amount));

/** What a refund does to each line, and to the platform. The one who asks and the one who approves see the same. */
export function effectFacts({ items, lines, platformAmount }: Preview): Fact[] {
  const itemOf = new Map(items.map((item) => [item.lineNo, item]));
  const rows = lines.map(({ lineNo, name, sellerId, sellerAmount }) => {
    const { quantity = 0, amount = 0, restock } = itemOf.get(lineNo) ?? {};
    const parts = [
      itemOf.has(lineNo) && t(`${won(amount)} refunded`, `${won(amount)} 환불`),
      quantity > 0 && t(`units: ${count(quantity)}`, `수량 ${count(quantity)}개`),
      restock === false && t('not restocked', '재고 복원 안 함'),
    ];
    return (
      <div key={lineNo}>
        {name}
        <Text size="xs" c="dimmed">
          {parts.filter(Boolean).join(' · ')}
        </Text>
        <Text size="xs" c="dimmed">
          {sellerId ? <SellerName id={sellerId} /> : t('Own goods', '자사 상품')}
          {` ${sellerAmount === 0 ? won(0) : signedWon(-sellerAmount)}`}
        </Text>
      </div>
    );
  });
  return [
    [t('Lines', '상품별 내역'), <Stack gap={4}>{rows}</Stack>],
    [t('The platform bears', '플랫폼 부담'), platformAmount > 0 && won(platformAmount)],
    [t('The platform gets back', '플랫폼 환수'), platformAmount < 0 && won(-platformAmount)],
  ];
}

/** Asks the server what the form around it would do, whenever the operator has stopped typing. */
export function LivePreview<R extends PreviewRoute>(props: {
  route: R;
  /** Null while there is nothing to ask about. */
  input: (form: Entries) => Input<R> | null;
}): ReactNode {
  const anchor = useRef<HTMLDivElement>(null);
  const [input, setInput] = useState<Input<R> | null>(null);
  const read = useDebouncedCallback(
    (form: HTMLFormElement) => setInput(props.input(new Entries(new FormData(form)))),
    250,
  );
  useEffect(() => {
    const form = anchor.current!.closest('form')!;
    const changed = (): void => read(form);
    changed();
    form.addEventListener('input', changed);
    return () => form.removeEventListener('input', changed);
  }, [read]);

  const { data, error } = useQuery({
    queryKey: ['preview', props.route, input],
    queryFn: (): Promise<Preview> => call<PreviewRoute>(props.route, input!),
    enabled: input !== null,
    gcTime: 0,
  });
  return (
    <div ref={anchor} role="group" aria-label={t('Preview', '미리보기')} aria-live="polite">
      {error && (
        <Text component="div" size="sm" c="var(--mantine-color-error)">
          <ErrorText error={error} />
        </Text>
      )}
      {data && !error && (
        <Facts
          boxed
          facts={[
            [t('The buyer gets', '구매자 환불액'), <b>{won(data.amount)}</b>],
            [term('PAYMENT_METHOD'), wonIfAny(data.gatewayAmount)],
            [term('WALLET'), wonIfAny(data.walletAmount)],
            [term('POINTS'), wonIfAny(data.pointAmount)],
            ...effectFacts(data),
          ]}
        />
      )}
    </div>
  );
}
