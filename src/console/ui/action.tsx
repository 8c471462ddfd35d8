import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useMutation } from '@tanstack/react-query';
import { Download, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { call, refresh, urlOf, type Input, type Result, type Route } from '../api.js';
import { t } from '../language.js';
import { useSession } from '../session.js';
import { Form, type Entries } from './form.js';
import { Facts, type Fact } from './page.js';
import { ErrorAlert } from './states.js';
import { UnlessWaiting, type Asked } from './waiting.js';

/** For an answer of 200 whose work did not succeed. It is shown in red, and stays until it is dismissed. */
export class Setback {
  constructor(readonly message: string) {}
}

interface DialogProps<R extends Route> {
  route: R;
  /** On the button that opens the dialog, and on the one that confirms. */
  label: string;
  /** For the button that confirms, where `label` would not do. */
  confirm?: string;
  title: string;
  /** What will happen, in a sentence or two. */
  effect?: string;
  /** What it will happen to. */
  facts?: Fact[];
  /** The fields. */
  children?: ReactNode;
  input?: (entries: Entries) => Input<R>;
  danger?: boolean;
  /** A text is shown in passing. Anything else but a `Setback` stays in the dialog until it is closed. */
  done: string | ((result: Result<R>) => ReactNode | Setback);
}

interface ButtonProps {
  primary?: boolean;
  icon?: LucideIcon;
  /** The dialog keeps the facts and input that it opened with, so that a refresh cannot swap what is being signed. */
  pinned?: boolean;
  /** The request that it makes. While such a one waits, that is shown and the button is not. */
  asks?: Asked;
}

/** The only way in which the console changes anything: a button, shown to the roles that may, that asks first. */
export function Action<R extends Route>({
  primary,
  icon: Icon,
  pinned,
  asks,
  ...dialog
}: DialogProps<R> & ButtonProps): ReactNode {
  const [opened, setOpened] = useState<Pick<DialogProps<R>, 'facts' | 'input'> | null>(null);
  const button = useSession().may(dialog.route) && (
    <Button
      size="xs"
      variant={primary ? 'filled' : 'default'}
      leftSection={Icon && <Icon size={14} />}
      onClick={() => setOpened(pinned ? { facts: dialog.facts, input: dialog.input } : {})}
    >
      {dialog.label}
    </Button>
  );
  return (
    <>
      {asks ? <UnlessWaiting {...asks}>{button}</UnlessWaiting> : button}
      {opened && <ActionDialog {...dialog} {...opened} close={() => setOpened(null)} />}
    </>
  );
}

/** A link, so that the browser streams a large file to disk. */
export function DownloadButton<R extends Route>({
  route,
  label = 'CSV',
  ...input
}: Input<R> & { route: R; label?: string }): ReactNode {
  if (!useSession().may(route)) return null;
  return (
    <Button
      component="a"
      href={urlOf(route, input)}
      download
      size="xs"
      variant="default"
      leftSection={<Download size={14} />}
    >
      {label}
    </Button>
  );
}

export function ActionDialog<R extends Route>(props: DialogProps<R> & { close: () => void }): ReactNode {
  const { route, input, done, close } = props;
  const sending = useMutation({
    mutationFn: async (entries: Entries) => {
      const result = await call(route, { reason: entries.optional('auditReason'), ...input?.(entries) });
      return typeof done === 'string' ? done : done(result);
    },
    onSuccess: (message) => {
      if (typeof message === 'string') notifications.show({ message, withBorder: true });
      else if (message instanceof Setback)
        notifications.show({ ...message, withBorder: true, color: 'red', autoClose: false });
      else return;
      close();
    },
    // Not at once after a refusal: the refresh could take away the row, and with it the dialog that explains.
    onSettled: (_, error) => void (error || refresh()),
  });
  const dismiss = (): void => {
    if (sending.isPending) return;
    if (sending.isError) void refresh();
    close();
  };

  return (
    <Modal opened onClose={dismiss} title={props.title} closeButtonProps={{ 'aria-label': t('Close', '닫기') }}>
      {sending.isSuccess && !(sending.data instanceof Setback) ? (
        <Stack>
          {sending.data}
          <Button ml="auto" onClick={close}>
            {t('Done', '완료')}
          </Button>
        </Stack>
      ) : (
        <Form mutation={sending}>
          {props.effect && <Text size="sm">{props.effect}</Text>}
          {props.facts && <Facts facts={props.facts} boxed />}
          {props.children}
          {sending.error && <ErrorAlert error={sending.error} />}
          <Group justify="flex-end" gap="xs" mt={4}>
            <Button variant="default" disabled={sending.isPending} onClick={dismiss}>
              {t('Back', '돌아가기')}
            </Button>
            <Button type="submit" color={props.danger ? 'red.8' : undefined} loading={sending.isPending}>
              {props.confirm ?? props.label}
            </Button>
          </Group>
        </Form>
      )}
    </Modal>
  );
}
