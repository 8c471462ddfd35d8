// Runs TypeScript without a build: node --import ./scripts/typescript.js file.ts
// Node's own type stripping knows neither decorators nor that `./a.js` means `./a.ts`.
import { existsSync } from 'node:fs';
import { registerHooks } from 'node:module';
import { fileURLToPath } from 'node:url';
import { transformFileSync } from '@swc/core';

const configFile = fileURLToPath(new URL('../.swcrc', import.meta.url));

registerHooks({
  resolve(specifier, context, next) {
    // `tongbo/client` means its source here, not dist/.
    if (specifier.startsWith('tongbo/')) return next(specifier, { ...context, conditions: ['tongbo-source'] });
    if (!context.parentURL?.endsWith('.ts') || !specifier.startsWith('.')) return next(specifier, context);
    const source = specifier.replace(/\.js$/, '.ts');
    return next(existsSync(new URL(source, context.parentURL)) ? source : specifier, context);
  },
  load(url, context, next) {
    if (!url.endsWith('.ts')) return next(url, context);
    return { format: 'module', source: transformFileSync(fileURLToPath(url), { configFile }).code, shortCircuit: true };
  },
});
