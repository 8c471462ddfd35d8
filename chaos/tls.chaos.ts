/** TLS to a real MySQL that is given by IP address, under a private authority. It needs `openssl` on PATH. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { createConnection, type Connection } from 'mysql2/promise';
import { migrate, withApp } from '../src/app.js';
import { freePort, THROWAWAY_FLAGS, type PrivateService } from '../src/cli/launcher/index.js';
import { Database } from '../src/platform/database/database.js';
import { column } from '../src/platform/database/table.js';
import { loadSettings } from '../src/settings.js';
import { startBlankMysql } from './support/mysql.js';

const folder = mkdtempSync(join(tmpdir(), 'tongbo-tls-'));
const file = (name: string) => join(folder, name);
let mysql: PrivateService;
let root: Connection;

function certify(name: string, ...options: string[]): void {
  const request = `req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=${name} -keyout ${name}.key -out ${name}.pem`;
  execFileSync('openssl', [...request.split(' '), ...options], { cwd: folder, stdio: 'pipe' });
}

/** Has MySQL present a certificate of our authority for that name. */
async function present(altName: string): Promise<void> {
  certify('server', '-CA', 'ours.pem', '-CAkey', 'ours.key', '-addext', `subjectAltName=${altName}`);
  await root.query(
    'SET GLOBAL ssl_ca = ?, GLOBAL ssl_cert = ?, GLOBAL ssl_key = ?',
    ['ours.pem', 'server.pem', 'server.key'].map(file),
  );
  await root.query('ALTER INSTANCE RELOAD TLS');
}

async function cipherInUse(env: Record<string, string> = {}): Promise<string> {
  const settings = loadSettings({
    DATABASE_URL: `${mysql.url}/tongbo`,
    DATABASE_TLS: 'true',
    DATABASE_TLS_CA_FILE: file('ours.pem'),
    DATABASE_TIMEOUT_MS: '30000',
    STORE_API_KEY: 'k'.repeat(32),
    LOG_LEVEL: 'silent',
    ...env,
  });
  await migrate(settings);
  const [status] = await withApp(settings, (app) =>
    app.get(Database).query({ Value: column.text() }, `SHOW STATUS LIKE 'Ssl_cipher'`),
  );
  return status.Value;
}

beforeAll(async () => {
  certify('ours');
  certify('theirs');
  mysql = await startBlankMysql([...THROWAWAY_FLAGS]);
  root = await createConnection({ uri: mysql.url });
  await root.query('SET GLOBAL require_secure_transport = ON');
}, 180_000);

afterAll(async () => {
  await root?.end();
  await mysql?.close();
  rmSync(folder, { recursive: true });
});

it('connects when our authority has certified the address, and trusts no other authority', async () => {
  await present('IP:127.0.0.1');

  expect(await cipherInUse()).toMatch(/^TLS_/);
  await expect(cipherInUse({ DATABASE_TLS_CA_FILE: file('theirs.pem') })).rejects.toThrow(/certificate/);
  await expect(cipherInUse({ DATABASE_TLS_CA_FILE: '' })).rejects.toThrow(/certificate/);
});

it('checks the name of the host that it chose among several', async () => {
  const DATABASE_URL = `${mysql.url.replace('@', `@localhost:${await freePort()},`)}/tongbo`;

  await present('IP:127.0.0.1');
  expect(await cipherInUse({ DATABASE_URL })).toMatch(/^TLS_/);
  await present('DNS:localhost');
  await expect(cipherInUse({ DATABASE_URL })).rejects.toThrow(/certificate/);
});

it('refuses a certificate for another name, unless told to check the authority alone', async () => {
  await present('DNS:localhost');
  const authorityAlone = { DATABASE_TLS_VERIFY: 'authority' };

  await expect(cipherInUse()).rejects.toThrow('127.0.0.1 is not in the cert');
  expect(await cipherInUse(authorityAlone)).toMatch(/^TLS_/);
  await expect(cipherInUse({ ...authorityAlone, DATABASE_TLS_CA_FILE: file('theirs.pem') })).rejects.toThrow(
    /certificate/,
  );
});
