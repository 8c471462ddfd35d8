// Installs the dependencies if any is missing, so that `npm start` and `npm test` work alone on a fresh clone.
// It runs before there is a node_modules, on whichever Node runs npm.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const manifestIn = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));

function isInstalled([name, version]) {
  const folder = `node_modules/${name}`;
  // redlock spells its version with a leading "v".
  return existsSync(`${folder}/package.json`) && manifestIn(folder).version.replace(/^v/, '') === version;
}

function npm(...args) {
  // Under NODE_ENV=production or ignore-scripts, npm would silently leave out the Node 24 that the tools need.
  const { status } = spawnSync('npm', [...args, '--include=dev', '--ignore-scripts=false'], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

const { dependencies, devDependencies } = manifestIn('.');
if (!Object.entries({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  console.log('Installing dependencies');
  npm('install', '--no-save', '--no-audit', '--no-fund');
}
if (!existsSync('node_modules/.bin/node')) npm('rebuild', 'node');
