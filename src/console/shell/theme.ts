import { Badge, createTheme, Modal, type CSSVariablesResolver } from '@mantine/core';

const fontFamily =
  '"Inter Variable", Pretendard, "Apple SD Gothic Neo", "Malgun Gothic", "Noto Sans CJK KR", "Noto Sans KR", sans-serif';

export const theme = createTheme({
  fontFamily,
  primaryColor: 'indigo',
  primaryShade: { light: 8, dark: 7 },
  black: '#1a1f36',
  defaultRadius: 6,
  cursorType: 'pointer',
  headings: { fontFamily, fontWeight: '650', sizes: { h1: { fontSize: '24px' }, h2: { fontSize: '15px' } } },
  components: {
    Badge: Badge.extend({
      defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600, fz: 12, px: 7, lts: 0 },
    }),
    Modal: Modal.extend({ defaultProps: { size: 520, radius: 'lg', padding: 'lg', yOffset: '10vh' } }),
  },
});

/** The library's own quiet text is too faint for the contrast that WCAG asks. */
export const variables: CSSVariablesResolver = () => ({
  variables: { '--paid': '#5468e0', '--refunded': '#f0a35e' },
  light: { '--mantine-color-dimmed': '#5f6b7c', '--line': '#e5e8ee', '--canvas': '#f7f8fa' },
  dark: { '--mantine-color-dimmed': '#9ba3b0', '--line': '#383a40', '--canvas': '#1b1c1f' },
});
