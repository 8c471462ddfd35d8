import { createTable, migration } from '../../../platform/database/migrations.js';

const ADDED = `'POST /operators'`;
const PASSWORD = `'PUT /operators/:name/password'`;
const TOKEN = `'POST /operators/:name/tokens'`;
const ROLE = `'PATCH /operators/:name'`;

/** The names behind the grants to operator `o` that meet the condition, or NULL if there are none. */
const giversOf = (condition: string): string =>
  `(SELECT JSON_ARRAYAGG(r.holder) FROM past_holders r
    WHERE r.name IN (SELECT g.giver FROM past_grants g WHERE g.receiver = o.name AND (${condition})))`;

/**
 * Works out from the audit log who gave the passwords, tokens and roles that are already stored. The log does not say
 * which credential a giver used, so a giver stands for everybody who ever gave them anything. An entry without an
 * outcome may have taken effect, and so counts.
 */
export const giversMigration: ReturnType<typeof migration> = migration('Givers1798500002000', [
  'ALTER TABLE operators ADD passwordGivenBy JSON, ADD roleGivenBy JSON',
  'ALTER TABLE operator_credentials ADD givenBy JSON',
  'ALTER TABLE approvals ADD requestHolders JSON',
  createTable(
    'past_grants',
    'id CHAR(26) PRIMARY KEY, giver VARCHAR(64), receiver VARCHAR(200), action VARCHAR(200), resultId VARCHAR(64)',
  ),
  `INSERT IGNORE INTO past_grants
   SELECT l.id, l.operator, l.target, l.action, e.resultId FROM audit_log l LEFT JOIN audit_log_outcomes e ON e.id = l.id
   WHERE (e.status IS NULL OR e.status NOT BETWEEN 400 AND 499)
     AND (l.action IN (${ADDED}, ${PASSWORD}, ${TOKEN})
          OR (l.action = ${ROLE} AND JSON_EXTRACT(l.details, '$.role') <> 'viewer'))`,
  createTable('past_holders', 'name VARCHAR(64), holder VARCHAR(64), PRIMARY KEY (name, holder)'),
  `INSERT IGNORE INTO past_holders
   WITH RECURSIVE chain (name, holder) AS (
     SELECT name, name FROM operators
     UNION SELECT chain.name, g.giver FROM chain JOIN past_grants g ON g.receiver = chain.holder)
   SELECT name, holder FROM chain`,
  `UPDATE operators o SET passwordGivenBy = ${giversOf(`g.action IN (${ADDED}, ${PASSWORD})`)},
     roleGivenBy = ${giversOf(`g.action = ${ROLE}`)}`,
  `UPDATE operator_credentials c JOIN operators o ON o.id = c.operatorId
   SET c.givenBy = IF(c.kind = 'SESSION', o.passwordGivenBy,
     ${giversOf(`g.action = ${ADDED} OR (g.action = ${TOKEN} AND COALESCE(g.resultId, c.id) = c.id)`)})`,
  `UPDATE approvals a SET requestHolders = (SELECT JSON_ARRAYAGG(holder) FROM past_holders WHERE name = a.requestedBy)`,
  'DROP TABLE past_grants, past_holders',
]);
