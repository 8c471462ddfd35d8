import { NativeSelect, SegmentedControl, Tabs, TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { navigate, useSearch } from 'wouter/use-browser-location';
import { L } from '../labels.js';
import { term, type Scope, type Term } from '../terms.js';

/** A filter lives in the URL, so that a view survives a reload and can be sent to a colleague. */
export interface Filter<Value> {
  value: Value;
  set: (value: string) => void;
}

export function useFilter(name: string): Filter<string | undefined> {
  const params = new URLSearchParams(useSearch());
  return {
    value: params.get(name) || undefined,
    set(value) {
      const next = new URLSearchParams(location.search);
      if (value) next.set(name, value);
      else next.delete(name);
      navigate(`${location.pathname}?${next}`, { replace: true, state: history.state as unknown });
    },
  };
}

type Choice<Option> = Filter<Option> & { options: readonly Option[] };

/** The first option is the default. */
export function useChoice<const Option extends Term>(name: string, options: readonly Option[]): Choice<Option> {
  const { value, set } = useFilter(name);
  return { value: options.find((option) => option === value) ?? options[0]!, set, options };
}

/** As a query takes it. */
export function unlessAll<Option extends Term>({ value }: Choice<Option>): Exclude<Option, 'ALL'> | undefined {
  return value === 'ALL' ? undefined : (value as Exclude<Option, 'ALL'>);
}

export function Segments({ choice, scope }: { choice: Choice<Term>; scope?: Scope }): ReactNode {
  const data = choice.options.map((value) => ({ value, label: term(value, scope) }));
  return <SegmentedControl size="xs" data={data} value={choice.value} onChange={choice.set} />;
}

export function Dropdown({ choice, label }: { choice: Choice<Term>; label: string }): ReactNode {
  const data = choice.options.map((value) => ({
    value,
    label: value === 'ALL' ? `${label}: ${term(value)}` : term(value),
  }));
  return (
    <NativeSelect
      size="xs"
      aria-label={label}
      data={data}
      value={choice.value}
      onChange={({ target }) => choice.set(target.value)}
    />
  );
}

export function PageTabs({ choice }: { choice: Choice<Term> }): ReactNode {
  return (
    <Tabs value={choice.value} onChange={(value) => choice.set(value ?? '')}>
      <Tabs.List>
        {choice.options.map((value) => (
          <Tabs.Tab key={value} value={value}>
            {term(value)}
          </Tabs.Tab>
        ))}
      </Tabs.List>
    </Tabs>
  );
}

/** Applies on Enter or on leaving the field: these filters match whole values. */
export function TextFilter({
  filter,
  label,
  ...props
}: Pick<TextInputProps, 'placeholder' | 'error'> & { filter: Filter<string | undefined>; label: string }): ReactNode {
  return (
    <TextInput
      key={filter.value}
      size="xs"
      w={180}
      aria-label={label}
      placeholder={label}
      defaultValue={filter.value}
      onBlur={({ target }) => filter.set(target.value.trim())}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && filter.set(currentTarget.value.trim())}
      {...props}
    />
  );
}

function DateFilter({ filter, ...props }: TextInputProps & { filter: Filter<string | undefined> }): ReactNode {
  return (
    <TextInput
      type="date"
      size="xs"
      // Controlled, so that a link that drops the filter from the URL also empties the field.
      value={filter.value ?? ''}
      onChange={({ target }) => filter.set(target.value)}
      {...props}
    />
  );
}

export interface PeriodFilter {
  /** As a query takes it. */
  days: { from?: string; to?: string };
  fields: ReactNode;
}

/** A first and a last day. `prefix` keeps them apart from the page's own in the URL. */
export function usePeriod({
  prefix = '',
  from: first,
  to: last,
}: { prefix?: string; from?: string; to?: string } = {}): PeriodFilter {
  const [from, to] = [useFilter(`${prefix}from`), useFilter(`${prefix}to`)];
  const days = { from: from.value ?? first, to: to.value ?? last };
  const fields = (
    <>
      <DateFilter filter={{ ...from, value: days.from }} aria-label={L.from} />–
      <DateFilter filter={{ ...to, value: days.to }} aria-label={L.to} />
    </>
  );
  return { days, fields };
}
