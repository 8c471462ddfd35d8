import { Button, Group, Text } from '@mantine/core';
import { Languages } from 'lucide-react';
import type { ReactNode } from 'react';
import { switchLanguage, t } from '../language.js';
import coin from './coin.svg';

export function Brand(): ReactNode {
  return (
    <Group gap={9} wrap="nowrap">
      <img src={coin} width={26} height={26} alt="" />
      <Text fw={700} fz={18} lts={-0.3}>
        Tongbo
      </Text>
    </Group>
  );
}

export function LanguageSwitch(): ReactNode {
  return (
    <Button
      variant="subtle"
      color="gray"
      size="xs"
      px={6}
      leftSection={<Languages size={14} />}
      onClick={switchLanguage}
    >
      {t('한국어', 'English')}
    </Button>
  );
}
