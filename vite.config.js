// Bundles the console into dist/console, which the admin module serves at /admin.
import { defineConfig } from 'vite';

export default defineConfig({
  root: 'src/console',
  base: '/admin/',
  logLevel: 'warn',
  html: { cspNonce: '__NONCE__' },
  build: {
    outDir: '../../dist/console',
    emptyOutDir: true,
    // The content security policy refuses data: URLs.
    assetsInlineLimit: 0,
    license: { fileName: 'LICENSES.md' },
    chunkSizeWarningLimit: 800,
    reportCompressedSize: false,
    // Libraries mark their files "use client" for React on a server, which the console does not have.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
