import { Command } from 'commander';
import { countOf, formatResult } from '../results.js';

export const doctorCommand: Command = new Command('doctor')
  .description('check the installation without moving money; exits 1 and says what to do about each failure')
  .option('--json', 'print the results as JSON')
  .action(async ({ json }: { json?: boolean }) => {
    const { examine } = await import('../doctor/index.js');
    const checks = await examine(process.env);
    const failures = countOf(checks, 'failed');
    const verdict = `\nFailed: ${failures}. Warnings: ${countOf(checks, 'warning')}.`;
    console.log(
      json
        ? JSON.stringify({ ok: failures === 0, checks }, null, 2)
        : [...checks.map(formatResult), verdict].join('\n'),
    );
    if (failures > 0) process.exitCode = 1;
  });
