import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';

const FORMS = {
  value: (path) => `import { thing } from '${path}'; console.log(thing);`,
  type: (path) => `import type { Thing } from '${path}'; export type Copy = Thing;`,
  inlineType: (path) => `export type Copy = import('${path}').Thing;`,
  dynamic: (path) => `await import('${path}');`,
};

// The importing folder, how it imports, what it imports, and the rule that must object.
const FORBIDDEN = [
  ['modules/checkout', 'value', 'modules/order/inside', 'no-deep-import'],
  ['modules/checkout', 'type', 'modules/order/inside', 'no-deep-import'],
  ['modules/checkout', 'inlineType', 'modules/order/inside', 'no-deep-import'],
  ['cli', 'dynamic', 'modules/order/inside', 'no-deep-import'],
  ['modules/order', 'value', 'modules/payment/index', 'order-direction'],
  ['modules/order', 'type', 'modules/payment/events', 'order-direction'],
  ['modules/ledger', 'value', 'modules/payment/index', 'ledger-direction'],
  ['modules/ledger', 'value', 'modules/escrow/events', 'ledger-direction'],
  ['modules/checkout', 'value', 'modules/ledger/index', 'checkout-direction'],
  ['modules/reconciliation', 'value', 'modules/admin/index', 'reconciliation-direction'],
  ['modules/notification', 'value', 'modules/payment/index', 'notification-direction'],
  ['modules/payment', 'value', 'sandbox/index', 'modules-stand-on-the-platform'],
  ['cli', 'value', 'modules/coupon/index', 'unlisted-module'],
  ['platform', 'type', 'modules/order/index', 'platform-stands-alone'],
  ['sandbox', 'value', 'modules/payment/index', 'sandbox-knows-no-module'],
  ['client', 'value', 'modules/order/index', 'no-server-at-run-time'],
  ['console', 'value', 'platform/money', 'no-server-at-run-time'],
  ['example', 'type', 'platform/money', 'example-knows-only-the-client'],
];

const ALLOWED = [
  ['modules/order', 'value', 'modules/order/inside'],
  ['modules/order', 'value', 'platform/money'],
  ['modules/checkout', 'value', 'modules/order/index'],
  ['modules/ledger', 'value', 'modules/payment/events'],
  ['modules/settlement', 'value', 'modules/escrow/events'],
  ['modules/admin', 'value', 'modules/notification/index'],
  ['client', 'type', 'modules/order/index'],
  ['console', 'inlineType', 'modules/order/index'],
];

const importerOf = ([folder, form, target]) => `src/${folder}/${form}-${target.replaceAll('/', '-')}.ts`;

describe('the boundary check', () => {
  let project;
  let outcome;

  async function write(file, text) {
    await mkdir(dirname(join(project, file)), { recursive: true });
    await writeFile(join(project, file), text);
  }

  const objectionsTo = (file) =>
    [...outcome.stdout.matchAll(/error ([\w-]+): (\S+)/g)]
      .filter((match) => match[2] === file)
      .map((match) => match[1]);

  // One run over a small project that holds every case, each in a file of its own.
  beforeAll(async () => {
    project = await mkdtemp(join(tmpdir(), 'tongbo-boundaries-'));
    for (const [folder, form, target] of [...FORBIDDEN, ...ALLOWED]) {
      await write(`src/${target}.ts`, 'export const thing = 1; export type Thing = number;');
      await write(importerOf([folder, form, target]), FORMS[form](`./${relative(folder, target)}.js`));
    }
    await write('src/modules/point/hen.ts', FORMS.value('./egg.js'));
    await write('src/modules/point/egg.ts', FORMS.value('./hen.js'));
    // No file is in a cycle here, but holding and releasing each need the other. Both may need rules.
    await write('src/modules/escrow/holding/hold.ts', FORMS.value('../releasing/dates.js'));
    await write('src/modules/escrow/releasing/release.ts', FORMS.type('../holding/amounts.js'));
    await write('src/modules/escrow/holding/amounts.ts', FORMS.value('../rules/limits.js'));
    await write('src/modules/escrow/releasing/dates.ts', FORMS.value('../rules/limits.js'));
    await write('src/modules/escrow/rules/limits.ts', 'export const thing = 1;');
    await write('src/modules/fraud/tables.ts', 'export const thing = 1; export type Thing = number;');
    await write('src/modules/fraud/index.ts', "export { thing } from './tables.js';");
    await write('src/modules/fraud/events.ts', "export type { Thing } from './tables.js';");

    const args = [resolve('node_modules/.bin/depcruise'), 'src', '--config', resolve('.dependency-cruiser.js')];
    outcome = await new Promise((done) =>
      execFile(process.execPath, args, { cwd: project, env: { NO_COLOR: '1' } }, (error, stdout) =>
        done({ exitCode: error?.code ?? 0, stdout }),
      ),
    );
  });

  afterAll(() => rm(project, { recursive: true, force: true }));

  it('exits with the number of violations', () => {
    expect(outcome.exitCode).toBe(FORBIDDEN.length + 4);
  });

  it.each(FORBIDDEN)('fails when %s has a %s import of %s, by %s', (folder, form, target, rule) => {
    expect(objectionsTo(importerOf([folder, form, target]))).toEqual([rule]);
  });

  it('fails on a cycle', () => {
    expect(objectionsTo('src/modules/point/egg.ts')).toEqual(['no-cycle']);
  });

  it('fails on a cycle between the folders of a module, and lets them share a third', () => {
    const objections = ['holding', 'releasing', 'rules'].map((folder) => objectionsTo(`src/modules/escrow/${folder}`));

    expect(objections).toEqual([['no-folder-cycle'], ['no-folder-cycle'], []]);
  });

  it("fails when a module exports a table's description, and lets it export the type of a row", () => {
    expect(objectionsTo('src/modules/fraud/index.ts')).toEqual(['tables-stay-private']);
    expect(objectionsTo('src/modules/fraud/events.ts')).toEqual([]);
  });

  it.each(ALLOWED)('lets %s have a %s import of %s', (folder, form, target) => {
    expect(objectionsTo(importerOf([folder, form, target]))).toEqual([]);
  });
});
