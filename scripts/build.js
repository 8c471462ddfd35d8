// Builds dist/. With --if-changed it does nothing when dist/ was built from the present sources.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const STAMP = 'dist/.built-from';

const sources = readdirSync('src', { recursive: true })
  .map((name) => join('src', name))
  .filter((file) => statSync(file).isFile())
  .sort();

function run(tool, ...args) {
  const { status, error } = spawnSync(join('node_modules/.bin', tool), args, { stdio: 'inherit' });
  if (error)
    console.error(`Cannot run ${tool}. The build needs the development dependencies: npm install --include=dev`);
  if (status !== 0) process.exit(status ?? 1);
}

/** Types are left to `npm run typecheck`, so that an install does not wait for them. */
function compile() {
  run('tsc', '--noCheck', '--declaration');
  chmodSync('dist/cli/main.js', 0o755);
}

/** Pages, styles and data that a module reads from beside its code. */
function copyAssets() {
  const assets = sources.filter((file) => !/\.tsx?$/.test(file) && !file.startsWith('src/console/'));
  for (const file of assets) cpSync(file, file.replace(/^src/, 'dist'));
}

function bundleConsole() {
  run('vite', 'build');
}

const STEPS = [compile, copyAssets, bundleConsole];

function fingerprint() {
  const hash = createHash('sha256');
  for (const file of [...sources, 'package.json', 'tsconfig.json', 'vite.config.js', 'scripts/build.js']) {
    hash.update(`${file}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

const wanted = fingerprint();
const upToDate = existsSync(STAMP) && readFileSync(STAMP, 'utf8') === wanted;
if (!(upToDate && process.argv.includes('--if-changed'))) {
  // On standard error, because `npm pack` prints the name of its file on standard output.
  console.error('Building dist/');
  rmSync('dist', { recursive: true, force: true });
  for (const step of STEPS) step();
  writeFileSync(STAMP, wanted);
}
