import { Command } from 'commander';
import { withConfiguredApp } from '../environment.js';

export const auditCommand: Command = new Command('audit')
  .description('check the books; exits 1 and names each violation')
  .option('--full', 'read every record, and not only what is new and a share of the old')
  .option('--json', 'print the report as JSON')
  .action(async ({ full, json }: { full?: boolean; json?: boolean }) => {
    const report = await withConfiguredApp(async (app) => {
      const { Auditor } = await import('../../modules/reconciliation/index.js');
      const { AuditLog } = await import('../../modules/admin/index.js');
      const auditor = app.get(Auditor);
      return app
        .get(AuditLog)
        .fromCommandLine({ action: 'audit', details: { full } }, () => (full ? auditor.auditAll() : auditor.audit()));
    });
    const { ok, violations, pendingWork, checkedAt, coveredSince } = report;
    const verdict = ok ? 'The books are in order.' : `Violations: ${violations.length}.`;
    const lines = [...violations.map(({ message }) => message), `${verdict} Pending work: ${pendingWork}.`];
    if (!full && coveredSince < checkedAt) {
      lines.splice(-1, 0, `Old records have all been checked since ${coveredSince}. To read them again, add --full.`);
    }
    console.log(json ? JSON.stringify(report, null, 2) : lines.join('\n'));
    if (!ok) process.exitCode = 1;
  });
