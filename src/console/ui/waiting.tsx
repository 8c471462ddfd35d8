/** Requests that wait for a second operator, as the pages of their subjects show them. */
import { Alert, Anchor, Button, Text } from '@mantine/core';
import { Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useRead, type Schemas } from '../api.js';
import { dateTime, won } from '../format.js';
import { t } from '../language.js';
import { SECTIONS } from '../shell/sections.js';
import { term } from '../terms.js';

type Request = Schemas['WaitingRequest'];

export interface Asked {
  kind: Request['kind'];
  subject: string;
}

const AWAITS = t('Awaits approval', '승인 대기');

/** Undefined until the server has answered. All who ask share one read. */
function useWaiting({ kind, subject }: Partial<Asked>): Request[] | undefined {
  const { data, isPending } = useRead('GET /approvals/waiting');
  if (isPending) return undefined;
  return (data?.data ?? []).filter(
    (one) => (!kind || one.kind === kind) && (!subject || one.subjects.includes(subject)),
  );
}

function pathOf({ subject }: Request): string {
  return `${SECTIONS.approvals.path}?${new URLSearchParams({ subject })}`;
}

/** Puts a link to the request that is waiting in the place of the button that would make it again. */
export function UnlessWaiting({ children, ...asked }: Asked & { children: ReactNode }): ReactNode {
  const waiting = useWaiting(asked);
  if (!waiting) return null;
  const [request] = waiting;
  if (!request) return children;
  return (
    <Button
      component={Link}
      href={pathOf(request)}
      size="xs"
      variant="light"
      color="orange"
      leftSection={<Hourglass size={14} />}
    >
      {`${term(request.kind)}: ${AWAITS}`}
    </Button>
  );
}

export function WaitingRequests(about: Partial<Asked>): ReactNode {
  const waiting = useWaiting(about);
  if (!waiting?.length) return null;
  return (
    <Alert color="orange" role="note" icon={<Hourglass size={18} />} title={AWAITS}>
      {waiting.map((request) => {
        const { id, kind, subject, requestedAmount, reason, requestedBy, createdAt } = request;
        const what = kind === 'STORE_KEY' ? subject : requestedAmount !== 0 && won(requestedAmount);
        return (
          <Text key={id} size="sm">
            <Anchor component={Link} href={pathOf(request)} inherit>
              {term(kind)}
            </Anchor>
            {` · ${[what, reason, requestedBy, dateTime(createdAt)].filter(Boolean).join(' · ')}`}
          </Text>
        );
      })}
    </Alert>
  );
}
