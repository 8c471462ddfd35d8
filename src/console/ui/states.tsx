import { Alert, Button, Skeleton, Stack, Text, ThemeIcon } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, CircleCheck, Inbox, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Failure } from '../api.js';
import { t } from '../language.js';
import { ErrorText } from './form.js';

interface EmptyProps {
  icon?: LucideIcon;
  color?: string;
  title: string;
  children?: ReactNode;
}

export function Empty({ icon: Icon = Inbox, color = 'gray', title, children }: EmptyProps): ReactNode {
  return (
    <Stack align="center" gap={6} py={48} px="md" ta="center">
      <ThemeIcon variant="light" color={color} size={44} radius="xl" mb={6}>
        <Icon size={22} />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      <Text component="div" c="dimmed" size="sm" maw={440}>
        {children}
      </Text>
    </Stack>
  );
}

/** A queue with nothing in it is good news. */
export function AllClear(props: Pick<EmptyProps, 'title' | 'children'>): ReactNode {
  return <Empty icon={CircleCheck} color="teal" {...props} />;
}

export function NoMatch(): ReactNode {
  return (
    <Empty title={t('Nothing here', '내역이 없습니다')}>
      {t('Nothing matches this filter.', '이 조건에 맞는 내역이 없습니다.')}
    </Empty>
  );
}

export function ErrorAlert({ error, children }: { error: Error; children?: ReactNode }): ReactNode {
  const { code, requestId } = error instanceof Failure ? error.problem : {};
  return (
    <Alert color="red" icon={<CircleAlert size={18} />}>
      <ErrorText error={error} />
      {requestId && (
        <Text size="xs" c="dimmed" mt={4}>
          {code} · {requestId}
        </Text>
      )}
      {children}
    </Alert>
  );
}

/** What was read last stays in view when a refresh fails, under the error. */
export function Loaded<T>({
  read,
  children,
}: {
  read: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  return (
    <>
      {read.isPending && (
        <Stack p="lg" gap="lg" role="status" aria-label={t('Loading', '불러오는 중')}>
          {['40%', '100%', '100%', '75%'].map((width, row) => (
            <Skeleton key={row} h={14} w={width} />
          ))}
        </Stack>
      )}
      {read.error && (
        <Stack p="md">
          <ErrorAlert error={read.error}>
            <Button display="block" variant="default" size="xs" mt="sm" onClick={() => void read.refetch()}>
              {t('Try again', '다시 시도')}
            </Button>
          </ErrorAlert>
        </Stack>
      )}
      {read.data !== undefined && children(read.data)}
    </>
  );
}
