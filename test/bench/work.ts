import { readFileSync } from 'node:fs';
import { cpuSeconds, report } from './figures.js';
import type { Storefront } from './load.js';
import type { Target } from './rig.js';

/** What one checkout costs, with its share of the background work. A busy machine disturbs these less than a rate. */
export async function reportWork(storefront: Storefront, clients?: number): Promise<void> {
  const before = await counters(storefront.target);
  const { count } = await storefront.measure(4, clients);
  const after = await counters(storefront.target);
  for (const name in before) report(`For each checkout: ${name}`, (after[name] - before[name]) / count);
}

async function counters({ sql, pid }: Target): Promise<Record<string, number>> {
  const rows = await sql('SHOW GLOBAL STATUS');
  const status = Object.fromEntries(rows.map((row) => [row.Variable_name, Number(row.Value)]));
  const [{ pidFile }] = await sql('SELECT @@pid_file AS pidFile');
  return {
    statements: status.Questions,
    commits: status.Com_commit,
    'rows written': status.Innodb_rows_inserted + status.Innodb_rows_updated + status.Innodb_rows_deleted,
    'redo log, KB': status.Innodb_os_log_written / 1024,
    'CPU of the server, ms': cpuSeconds(pid) * 1000,
    'CPU of MySQL, ms': cpuSeconds(Number(readFileSync(pidFile, 'utf8'))) * 1000,
    'CPU of the load and the stubs, ms': cpuSeconds(process.pid) * 1000,
  };
}
