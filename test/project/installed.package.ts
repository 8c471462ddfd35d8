import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { demoEnv, tongbo } from '../support/cli.js';

const exec = promisify(execFile);
const SLOW_MS = 480_000;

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

const folder = await mkdtemp(join(tmpdir(), 'tongbo-package-'));
let cwd;
let demo;

afterEach(async () => demo?.stop());
afterAll(() => rm(folder, { recursive: true, force: true }));

async function install(project, source) {
  cwd = join(folder, project);
  await mkdir(cwd);
  await writeFile(join(cwd, 'package.json'), '{}');
  await exec('npm', ['install', '--no-audit', '--no-fund', source], { cwd, env, timeout: SLOW_MS });
}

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

/** Each of these is read from files beside the code, which a package can leave out. */
async function expectEveryPage() {
  const { TONGBO_URL, SHOP_URL, SANDBOX_URL } = demoEnv(cwd);
  const pages = [`${TONGBO_URL}/docs`, `${TONGBO_URL}/admin`, SHOP_URL, `${SANDBOX_URL}/sdk/toss.js`];
  for (const url of pages) expect([url, (await fetch(url)).status]).toEqual([url, 200]);
}

describe('the packed package, installed outside the checkout', () => {
  beforeAll(async () => {
    const { stdout } = await exec('npm', ['pack', '--silent', '--pack-destination', folder], { env });
    await install('우리 가게', join(folder, stdout.trim().split('\n').at(-1)));
  }, SLOW_MS);

  it("has the client's types", async () => {
    const program = `import { Tongbo, verifyWebhook } from 'tongbo/client';
      const buyer = new Tongbo({ baseUrl: '', apiKey: '' }).buyer('u1');
      const url: string = (await buyer.placeOrder({ items: [] })).checkout.url;
      const event = verifyWebhook('', {}, '');
      const whole: boolean = event.type === 'payment.canceled' && event.data.fullyCanceled;
      // @ts-expect-error
      await buyer.refund('order', { amount: 1000 });`;
    await writeFile(join(cwd, 'shop.mts'), program);
    const tsc = [resolve('node_modules/.bin/tsc'), '--noEmit', '--strict', '--module', 'nodenext', 'shop.mts'];

    expect((await exec(process.execPath, tsc, { cwd }).catch((error) => error)).stdout).toBe('');
  });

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
      await expectEveryPage();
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

describe('the package, installed from a git URL', () => {
  // A repository of its own, so that what is not committed yet is tested too.
  beforeAll(async () => {
    const repository = join(folder, 'tongbo.git');
    const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
    const git = (...args) => exec('git', [`--git-dir=${repository}`, '--work-tree=.', ...author, ...args]);
    await exec('git', ['init', '--bare', repository]);
    await git('add', '--all');
    await git('commit', '--message', 'The working tree');
    await install('from-git', `git+file://${repository}`);
  }, SLOW_MS);

  it(
    'builds itself, and runs the demo',
    async () => {
      await startDemo();
      await expectEveryPage();
    },
    SLOW_MS,
  );
});
