import { randomBytes } from 'node:crypto';
import { createConnection } from 'mysql2/promise';
import { migrate } from '../../src/app.js';
import { loadSettings } from '../../src/settings.js';

/**
 * The SQL for a database as the migrations leave it. They alter tables many times over, so making the tables outright
 * saves each test file seconds. `installation` stays empty, for that file's own `migrate` to stamp.
 */
export async function migratedSchema(serverUrl: string): Promise<string> {
  const database = `tongbo_test_${randomBytes(6).toString('hex')}`;
  const url = new URL(`/${database}`, serverUrl).href;
  await migrate(loadSettings({ DATABASE_URL: url, STORE_API_KEY: randomBytes(24).toString('hex') }));

  const connection = await createConnection({ uri: url, rowsAsArray: true, dateStrings: true, jsonStrings: true });
  const rowsOf = async (sql: string, ...params: string[]) => (await connection.query(sql, params))[0];
  try {
    const statements = [];
    for (const [table] of await rowsOf('SHOW TABLES')) {
      const [[, definition]] = await rowsOf('SHOW CREATE TABLE ??', table);
      const rows = table === 'installation' ? [] : await rowsOf('SELECT * FROM ??', table);
      statements.push(definition);
      if (rows.length > 0) statements.push(connection.format('INSERT INTO ?? VALUES ?', [table, rows]));
    }
    return statements.join(';\n');
  } finally {
    await connection.query('DROP DATABASE ??', [database]);
    await connection.end();
  }
}
