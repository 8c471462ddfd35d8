import { Button } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { t } from '../language.js';
import { Empty } from '../ui/states.js';

/** Keeps the navigation when a page cannot be drawn, as when an upgrade has replaced a script that it loads late. */
export class CrashGuard extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    if (!this.state.crashed) return this.props.children;
    return (
      <Empty icon={TriangleAlert} color="red" title={t('This page could not be shown', '페이지를 표시하지 못했습니다')}>
        <Button variant="default" size="xs" mt="xs" onClick={() => location.reload()}>
          {t('Reload', '새로 고침')}
        </Button>
      </Empty>
    );
  }
}
