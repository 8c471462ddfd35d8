import { Command } from 'commander';
import { withConfiguredApp } from '../environment.js';

export const auditCommand: Command = new Command('audit')
  .description('check the books; exits 1 and names each violation')
  .option('--json', 'print the report as JSON')
  .action(async ({ json }: { json?: boolean }) => {
    const report = await withConfiguredApp(async (app) => {
      const { Auditor } = await import('../../modules/reconciliation/index.js');
      return app.get(Auditor).audit();
    });
    const { ok, violations, pendingWork } = report;
    const verdict = ok ? 'The books are in order.' : `Violations: ${violations.length}.`;
    const lines = [...violations.map(({ message }) => message), `${verdict} Pending work: ${pendingWork}.`];
    console.log(json ? JSON.stringify(report, null, 2) : lines.join('\n'));
    if (!ok) process.exitCode = 1;
  });
