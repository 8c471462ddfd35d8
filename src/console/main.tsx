import '@fontsource-variable/inter/index.css';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './shell/console.css';
import './shell/parts.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { cache } from './api.js';
import { language } from './language.js';
import { App } from './shell/app.js';
import { theme, variables } from './shell/theme.js';
import { tameDoubleClicks } from './ui/double-click.js';

const nonce = document.querySelector<HTMLMetaElement>('meta[property=csp-nonce]')!.nonce;
// The scroll lock behind dialogs adds a style element of its own, and looks for the nonce under this name.
Object.assign(window, { __webpack_nonce__: nonce });
document.documentElement.lang = language;
tameDoubleClicks();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <MantineProvider
      theme={theme}
      cssVariablesResolver={variables}
      defaultColorScheme="auto"
      getStyleNonce={() => nonce}
    >
      <QueryClientProvider client={cache}>
        <Notifications autoClose={6000} />
        <App />
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
