import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { demoEnv, tongbo } from './support/cli.js';

const exec = promisify(execFile);
const SLOW_MS = 240_000;

// As in a user's shell: the machine's own Node, and none of the configuration that `npm run` passes down.
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|(DATABASE|REDIS)_URL$)/.test(name))),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
  HOME: homedir(),
  TONGBO_HOME: '',
  PORT: '0',
};

async function processes() {
  const { stdout } = await exec('ps', ['-A', '-o', 'pid=,ppid=,stat=']);
  const rows = stdout.trim().split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

const childrenOf = async (pid) => (await processes()).filter(({ parent }) => parent === pid).map((row) => row.pid);
const stillRunning = async (pids) => (await processes()).filter(({ pid }) => pids.includes(pid));

describe('the packed package, installed outside the checkout', () => {
  let folder;
  let cwd;
  let demo;

  const command = (...args) => tongbo(args, { cwd, env, command: [join(cwd, 'node_modules/.bin/tongbo')] });

  async function startDemo() {
    demo = command('demo');
    await demo.prints(/Ctrl-C/);
  }

  async function call(method, path, body) {
    const { TONGBO_URL, STORE_API_KEY } = demoEnv(cwd);
    const headers = { authorization: `Bearer ${STORE_API_KEY}`, 'content-type': 'application/json' };
    return fetch(TONGBO_URL + path, { method, headers, body: JSON.stringify(body) });
  }

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'tongbo-package-'));
    cwd = join(folder, '우리 가게');
    await mkdir(cwd);
    await writeFile(join(cwd, 'package.json'), '{}');
    const { stdout } = await exec('npm', ['pack', '--silent', '--pack-destination', folder], { env });
    const archive = join(folder, stdout.trim().split('\n').at(-1));
    await exec('npm', ['install', '--no-audit', '--no-fund', archive], { cwd, env });
  }, SLOW_MS);

  afterEach(async () => demo?.stop());
  afterAll(() => rm(folder, { recursive: true, force: true }));

  it('has every entry that it declares', async () => {
    const { exports } = JSON.parse(await readFile('package.json', 'utf8'));
    const entries = Object.keys(exports).filter((entry) => !entry.endsWith('.json'));
    const script = entries.map((entry) => `await import('tongbo${entry.slice(1)}');`).join('');

    await expect(exec('node', ['--input-type=module', '-e', script], { cwd, env })).resolves.toMatchObject({
      stderr: '',
    });
  });

  it(
    'runs the demo on a private MySQL, leaves no process after Ctrl-C, and keeps its data',
    async () => {
      await startDemo();
      expect((await call('GET', '/docs')).status).toBe(200);
      expect((await call('PUT', '/api/v1/stock/kept', { available: 7 })).status).toBe(200);
      expect(await command('demo').exited).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('already running'),
      });
      expect((await command('migrate', '--demo').exited).code).toBe(0);

      const children = await childrenOf(demo.pid);
      expect(children.length).toBeGreaterThan(1);
      expect((await demo.stop('SIGINT')).code).toBe(0);
      expect(await stillRunning(children)).toEqual([]);

      await startDemo();
      expect(await (await call('GET', '/api/v1/stock/kept')).json()).toMatchObject({ available: 7 });
    },
    SLOW_MS,
  );

  it(
    'leaves no process when the demo is killed, and starts again',
    async () => {
      await startDemo();
      const children = await childrenOf(demo.pid);
      await demo.stop('SIGKILL');
      while ((await stillRunning(children)).length > 0) await sleep(100);

      await startDemo();
      expect((await call('GET', '/health/ready')).status).toBe(200);
    },
    SLOW_MS,
  );
});
