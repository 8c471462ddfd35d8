import { Command } from 'commander';
import { z } from 'zod';
import { invalidFields } from '../../platform/errors.js';
import { SCOPES } from '../../platform/keys/scopes.js';
import { parsedBy } from '../arguments.js';
import { withConfiguredApp } from '../environment.js';

const points = parsedBy(z.string().regex(/^\d+$/).transform(Number), 'a whole number of points');
const scopeList = parsedBy(
  z
    .string()
    .transform((list) => list.split(',').map((scope) => scope.trim()))
    .pipe(z.array(z.enum(SCOPES))),
  `some of ${SCOPES.join(',')}`,
);

export const keyCommand: Command = new Command('key').description("manage the storefront's keys");

keyCommand
  .command('add <name>')
  .description('add a key; the last line printed is the key')
  .requiredOption('--scopes <list>', `what it may do: ${SCOPES.join(',')}`, scopeList)
  .option('--daily-point-cap <points>', 'the most points that it may grant in a day', points)
  .option('--reason <text>', 'why, for the audit log')
  .action(async (name: string, { reason, ...options }: { reason?: string }) => {
    const { keyTerms, newStoreSecret, StoreKeys } = await import('../../platform/keys/store-keys.js');
    const { data: terms, error } = keyTerms.safeParse({ name, ...options });
    if (error) throw invalidFields(error.issues.map(({ path, message }) => ({ field: path.join('.'), message })));
    const { Database } = await import('../../platform/database/database.js');
    const { AuditLog } = await import('../../modules/admin/index.js');
    const { secret, digest } = newStoreSecret();
    await withConfiguredApp((app) =>
      app
        .get(AuditLog)
        .fromCommandLine({ action: 'key add', target: name, reason, details: terms }, () =>
          app.get(Database).transaction((tx) => app.get(StoreKeys).add(tx, terms, digest, null)),
        ),
    );
    console.log(
      `Added ${name} with the scopes ${terms.scopes.join(', ')}. The key is shown only this once:\n${secret}`,
    );
  });

keyCommand
  .command('list')
  .description('list the keys: name, state, scopes, daily cap on points, last use')
  .action(async () => {
    const { StoreKeys } = await import('../../platform/keys/store-keys.js');
    const { NEWEST } = await import('../../platform/schemas.js');
    for (const key of await withConfiguredApp((app) => app.get(StoreKeys).list(NEWEST))) {
      const [state, lastUse] = [key.revokedAt ? 'revoked' : 'active', key.lastUsedAt?.toISOString() ?? 'never'];
      console.log([key.name, state, key.scopes.join(), key.dailyPointCap ?? 'none', lastUse].join('\t'));
    }
  });

keyCommand
  .command('revoke <name>')
  .description('stop a key for good, on every instance within 3 seconds')
  .option('--reason <text>', 'why, for the audit log')
  .action(async (name: string, { reason }: { reason?: string }) => {
    const { StoreKeys } = await import('../../platform/keys/store-keys.js');
    const { AuditLog } = await import('../../modules/admin/index.js');
    await withConfiguredApp((app) =>
      app
        .get(AuditLog)
        .fromCommandLine({ action: 'key revoke', target: name, reason }, () => app.get(StoreKeys).revoke(name)),
    );
    console.log(`${name} is revoked. It stops on every instance within 3 seconds.`);
  });
