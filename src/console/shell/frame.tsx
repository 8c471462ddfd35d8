import { AppShell, Badge, Box, Burger, Group, Kbd, TextInput } from '@mantine/core';
import { useDisclosure, useHotkeys } from '@mantine/hooks';
import { Search } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { t } from '../language.js';
import { useSession } from '../session.js';
import { Brand, LanguageSwitch } from './brand.js';
import { CrashGuard } from './crash-guard.js';
import { Navigation } from './navigation.js';
import { OperatorMenu } from './operator-menu.js';
import { Routes } from './routes.js';

export function Frame(): ReactNode {
  const { paymentMode } = useSession();
  const [menuOpen, menu] = useDisclosure();
  const [location] = useLocation();
  useEffect(() => {
    // The router announces each link that is followed. After Back, the browser itself returns to where the reader was.
    const toTop = (): void => scrollTo(0, 0);
    addEventListener('pushState', toTop);
    return () => removeEventListener('pushState', toTop);
  }, []);
  return (
    <AppShell header={{ height: 56 }} navbar={{ width: 248, breakpoint: 'md', collapsed: { mobile: !menuOpen } }}>
      <AppShell.Header>
        <Group h="100%" px="md" gap="xs" wrap="nowrap">
          <Burger opened={menuOpen} onClick={menu.toggle} hiddenFrom="md" size="sm" aria-label={t('Menu', '메뉴')} />
          <Box w={254} pl={4} visibleFrom="md">
            <Brand />
          </Box>
          <OrderSearch />
          <Group gap={6} ml="auto" wrap="nowrap">
            {paymentMode === 'test' && (
              <Badge color="orange" visibleFrom="xs" mr={6}>
                {t('Test mode', '테스트 모드')}
              </Badge>
            )}
            <LanguageSwitch />
            <OperatorMenu />
          </Group>
        </Group>
      </AppShell.Header>
      <AppShell.Navbar className="navigation" p="sm">
        <Navigation onNavigate={menu.close} />
      </AppShell.Navbar>
      <AppShell.Main>
        <div className="content">
          <CrashGuard key={location}>
            <Routes />
          </CrashGuard>
        </div>
      </AppShell.Main>
    </AppShell>
  );
}

function OrderSearch(): ReactNode {
  const [, navigate] = useLocation();
  const field = useRef<HTMLInputElement>(null);
  useHotkeys([['/', () => field.current?.select()]]);
  return (
    <TextInput
      ref={field}
      type="search"
      variant="filled"
      flex="0 1 460px"
      aria-label={t('Search orders', '주문 검색')}
      placeholder={t(
        'Order number, buyer, phone, email or approval number',
        '주문번호, 구매자, 전화번호, 이메일, 승인번호',
      )}
      leftSection={<Search size={15} />}
      rightSection={
        <Kbd size="xs" visibleFrom="md">
          /
        </Kbd>
      }
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Enter') navigate(`/orders?${new URLSearchParams({ q: currentTarget.value.trim() })}`);
      }}
    />
  );
}
