import type { SpanDraft } from './spans.js';

const MAX_STATEMENTS_NAMED = 30;

/**
 * The span of one round trip to MySQL. Values are already written into the statements, so it gives only the verb and
 * the table of each, as in `INSERT orders`.
 */
export function sqlSpan(statements: string[]): SpanDraft {
  const summaries = statements.map(summarize);
  return {
    // The last statement is the one that the caller waits for. The others were queued before it.
    name: summaries.at(-1) ?? 'SQL',
    kind: 'client',
    attributes: {
      'db.system.name': 'mysql',
      'db.query.summary': [...new Set(summaries)].slice(0, MAX_STATEMENTS_NAMED).join('; '),
      'db.operation.batch.size': statements.length > 1 ? statements.length : undefined,
    },
  };
}

function summarize(statement: string): string {
  // The driver puts every text in single quotes, so what comes before the first one was written by us.
  const [ours = ''] = statement.split("'", 1);
  const verb = /[A-Z]+/.exec(ours)?.[0] ?? 'SQL';
  const table = /(?:\bFROM|\bINTO|^UPDATE)\s+`?([a-z_]+)/.exec(ours)?.[1];
  return table ? `${verb} ${table}` : verb;
}
