// Runs TypeScript without a build: node --import ./scripts/typescript.js file.ts
// Node's own type stripping knows neither decorators nor that `./a.js` means `./a.ts`.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire, enableCompileCache, registerHooks } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const configFile = fileURLToPath(new URL('../.swcrc', import.meta.url));

const settings = readFileSync(configFile, 'utf8') + readFileSync(new URL('../package.json', import.meta.url));

// Tests start many short processes, which would otherwise spend most of their time compiling the same files.
const cache = fileURLToPath(new URL(`../node_modules/.cache/typescript-${hash('sha1', settings)}`, import.meta.url));
mkdirSync(cache, { recursive: true });
enableCompileCache(cache);

function compile(path) {
  const cached = join(cache, `${hash('sha1', path + readFileSync(path, 'utf8'))}.js`);
  if (!existsSync(cached)) {
    const { transformFileSync } = createRequire(import.meta.url)('@swc/core');
    // The rename keeps another process from reading half a file.
    writeFileSync(`${cached}.${process.pid}`, transformFileSync(path, { configFile }).code);
    renameSync(`${cached}.${process.pid}`, cached);
  }
  return readFileSync(cached, 'utf8');
}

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
    return { format: 'module', source: compile(fileURLToPath(url)), shortCircuit: true };
  },
});
