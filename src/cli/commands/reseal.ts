import { Command } from 'commander';
import { commandSettings, withConfiguredApp } from '../environment.js';

const REPORT_EVERY_MS = 5000;

export const resealCommand: Command = new Command('reseal')
  .description('seal all that is stored under the first ENCRYPTION_KEY, so that the others can be retired')
  .option('--reason <text>', 'why, for the audit log')
  .action(async ({ reason }: { reason?: string }) => {
    const keys = commandSettings().ENCRYPTION_KEY;
    if (keys.length === 0)
      throw new Error('Set ENCRYPTION_KEY to the new key and then the old one, with a comma between.');
    const { SEALED_COLUMNS } = await import('../../app.js');
    const { AuditLog } = await import('../../modules/admin/index.js');
    const { Resealer } = await import('../../platform/sealing/reseal.js');

    let reportedAt = performance.now();
    const results = await withConfiguredApp((app) =>
      app.get(AuditLog).fromCommandLine({ action: 'reseal', reason }, () =>
        app.get(Resealer).run(SEALED_COLUMNS, ({ place, resealed }) => {
          if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
          reportedAt = performance.now();
          console.error(`${place}: ${resealed} so far`);
        }),
      ),
    );
    for (const { place, resealed, unreadable } of results) {
      console.log(
        `${place}: ${resealed} resealed${unreadable ? `, ${unreadable} under a key that is not listed` : ''}`,
      );
    }
    console.log(
      keys.length === 1
        ? 'ENCRYPTION_KEY lists one key, so there is none to retire.'
        : 'Only the first key is in use. The others can be retired: remove them from ENCRYPTION_KEY, and keep them for as long as a backup from before.',
    );
  });
