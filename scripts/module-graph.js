// Redraws the module graph in docs/architecture.md from the imports. With --check it fails if that is stale.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';

const PAGE = 'docs/architecture.md';
const moduleOf = (path) => /^src\/modules\/([^/]+)\//.exec(path)?.[1];

const cruise = execFileSync('node_modules/.bin/depcruise', ['src/modules', '--output-type', 'json'], {
  maxBuffer: 2 ** 28,
});
const calls = new Map();
for (const { source, dependencies } of JSON.parse(cruise).modules) {
  for (const { resolved } of dependencies) {
    const [from, to] = [moduleOf(source), moduleOf(resolved)];
    if (!from || !to || from === to || source.endsWith('.spec.ts')) continue;
    calls.set(`${from} ${to}`, calls.get(`${from} ${to}`) || resolved.endsWith('/index.ts'));
  }
}
const edges = [...calls].sort().map(([pair, isCall]) => `  ${pair.replace(' ', isCall ? ' --> ' : ' -.-> ')}\n`);

const before = readFileSync(PAGE, 'utf8');
const after = before.replace(/(```mermaid\nflowchart TD\n)[^`]*/, `$1${edges.join('')}`);
if (!process.argv.includes('--check')) writeFileSync(PAGE, after);
else if (after !== before) {
  console.error(`The module graph in ${PAGE} is stale. Run: npm run graph`);
  process.exit(1);
}
