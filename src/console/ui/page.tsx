import { Button, Drawer, Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { Fragment, type ReactNode } from 'react';
import { t } from '../language.js';
import { useKept } from './kept.js';

interface PageProps {
  title: string;
  /** Beside the title. */
  badge?: ReactNode;
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, badge, about, actions, children }: PageProps): ReactNode {
  useDocumentTitle(`${title} · Tongbo`);
  return (
    <Stack gap="lg">
      <Group justify="space-between" align="flex-start">
        <div className="page-title">
          <Group gap="sm">
            <Title order={1}>{title}</Title>
            {badge}
          </Group>
          <Text component="div" c="dimmed" size="sm" mt={4}>
            {about}
          </Text>
        </div>
        <Group gap="xs" mt={2}>
          {actions}
        </Group>
      </Group>
      {children}
    </Stack>
  );
}

export function Panel({
  title,
  tools,
  children,
}: {
  title?: string;
  tools?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="panel" aria-label={title}>
      {(title || tools) && (
        <Group justify="space-between" className="panel-head">
          {title && <Title order={2}>{title}</Title>}
          <Group gap="xs">{tools}</Group>
        </Group>
      )}
      {children}
    </section>
  );
}

interface SheetProps {
  /** For rows whose titles can be the same. */
  id?: string;
  label: string;
  title: string;
  children: ReactNode;
}

/** A button that shows more of a row, beside its list. */
export function Sheet({ id, label, title, children }: SheetProps): ReactNode {
  const [opened = false, setOpened] = useKept<boolean>(JSON.stringify([label, id ?? title]));
  return (
    <>
      <Button size="xs" variant="default" onClick={() => setOpened(true)}>
        {label}
      </Button>
      <Drawer
        opened={opened}
        onClose={() => setOpened(undefined)}
        title={title}
        position="right"
        size={860}
        padding="lg"
        closeButtonProps={{ 'aria-label': t('Close', '닫기') }}
      >
        <Stack gap="lg">{children}</Stack>
      </Drawer>
    </>
  );
}

/** A fact without a value is left out. */
export type Fact = [label: string, value: ReactNode];

export function Facts({ facts, boxed }: { facts: Fact[]; boxed?: boolean }): ReactNode {
  return (
    <dl className="facts" data-boxed={boxed}>
      {facts
        .filter(([, value]) => value != null && value !== false)
        .map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

export function Figures({ figures }: { figures: [label: string, value: string, note?: ReactNode][] }): ReactNode {
  return (
    <dl className="figures">
      {figures.map(([label, value, note]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            {value}
            <small>{note}</small>
          </dd>
        </div>
      ))}
    </dl>
  );
}
