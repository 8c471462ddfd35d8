import { expect, it } from '@jest/globals';
import { Jobs } from '../../src/platform/jobs/jobs.js';
import { useStack } from '../support/index.js';

const stack = useStack({ settings: { RETRY_BASE_MS: 1000 } });

it('waits longer each time that a row throws, and handles the others meanwhile', async () => {
  await stack.sql('CREATE TABLE chores (id VARCHAR(10) PRIMARY KEY, dueAt DATETIME(3))');
  await stack.sql(`INSERT INTO chores VALUES ('broken', ?), ('sound', ?)`, [stack.clock.now(), stack.clock.now()]);
  stack.service(Jobs).queue<{ id: string }>({
    name: 'chores',
    table: 'chores',
    key: 'id',
    concurrency: 1,
    leaseMs: 600_000,
    async handle({ id }) {
      if (id === 'broken') throw new Error('The handler broke');
      await stack.sql('DELETE FROM chores WHERE id = ?', [id]);
    },
  });

  for (const seconds of [1, 6, 36]) {
    await stack.runDueWork('chores');
    expect(await stack.sql('SELECT * FROM chores')).toEqual([
      { id: 'broken', dueAt: stack.clock.after(seconds * 1000) },
    ]);
    stack.clock.advance({ seconds });
  }
});
