import { isDeepStrictEqual } from 'node:util';
import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import type { Locked } from '../../platform/database/locked.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { conflict, notFound } from '../../platform/errors.js';
import type { Operator } from '../../platform/http/operator.js';
import { newId } from '../../platform/ids.js';
import { buyerId, NEWEST, pageQuery, text, toPage, type Page } from '../../platform/schemas.js';
import { RuleBook } from './rule-book.js';
import { action, condition } from './rules.js';
import { fraudBuyerLocks, fraudRules, type RuleRow } from './tables.js';

/** Every payment is checked against all of these. The blocklist is looked up by buyer, and has no limit. */
const MAX_GENERAL_RULES = 50;

export const ruleInput = z.strictObject({
  name: text(100).describe('Shown as the reason on the reviews that this rule opens.'),
  action,
  condition,
  enabled: z.boolean().default(true),
  reason: text(200).optional().describe('For the audit log.'),
});
export type RuleInput = z.output<typeof ruleInput>;

export const rulesQuery = pageQuery.extend({
  buyerId: buyerId.optional().describe("Only this buyer's blocklist rules."),
});
export type RulesQuery = z.output<typeof rulesQuery>;

export const ruleView = z
  .object({
    id: z.string(),
    name: z.string(),
    action,
    condition,
    enabled: z.boolean(),
    updatedBy: z.string(),
    updatedAt: z.iso.datetime(),
  })
  .meta({ id: 'FraudRule' });
export type RuleView = z.infer<typeof ruleView>;

const toRuleView = (row: RuleRow): RuleView => ruleView.parse({ ...row, updatedAt: row.updatedAt.toISOString() });
const termsOf = ({ name, action, condition, enabled }: RuleRow): unknown[] => [name, action, condition, enabled];

async function lockRule(tx: Transaction, id: string): Promise<Locked<RuleRow>> {
  const [stored] = await tx.lock(fraudRules, { id });
  if (!stored) throw notFound('RULE_NOT_FOUND', 'There is no such fraud rule.');
  return stored;
}

export class ListRules extends Query<Page<RuleView>> {
  constructor(readonly filter: RulesQuery) {
    super();
  }
}

@QueryHandler(ListRules)
export class ListRulesHandler implements IQueryHandler<ListRules> {
  constructor(private readonly db: Database) {}

  async execute({ filter: { limit, cursor = NEWEST, buyerId } }: ListRules): Promise<Page<RuleView>> {
    const rows = await this.db.select(
      fraudRules,
      { ...(buyerId !== undefined && { buyerId }), id: { lt: cursor } },
      { orderBy: ['id'], descending: true, limit: limit + 1 },
    );
    return toPage(rows, limit, (row) => row.id, toRuleView);
  }
}

/** Replaces the rule with that id, or adds one unless the very same exists. */
export class SaveRule extends Command<RuleView> {
  constructor(
    readonly id: string | null,
    readonly input: RuleInput,
    readonly operator: Operator,
  ) {
    super();
  }
}

@CommandHandler(SaveRule)
export class SaveRuleHandler implements ICommandHandler<SaveRule> {
  constructor(
    private readonly db: Database,
    private readonly ruleBook: RuleBook,
    private readonly clock: Clock,
  ) {}

  async execute({ id, input: { reason: _, ...rule }, operator }: SaveRule): Promise<RuleView> {
    const row: RuleRow = {
      ...rule,
      id: id ?? newId(),
      buyerId: rule.condition.kind === 'BLOCKLIST' ? rule.condition.buyerId : '',
      updatedBy: operator.name,
      updatedAt: this.clock.now(),
    };
    const saved = await this.db.transaction(async (tx) => {
      // Saves of one buyer's rules, or of the general ones, wait here for each other.
      tx.insert(fraudBuyerLocks, [{ buyerId: row.buyerId }], 'keep');
      const others = await tx.select(fraudRules, { buyerId: row.buyerId, id: { not: row.id } });
      const same = id === null && others.find((other) => isDeepStrictEqual(termsOf(other), termsOf(row)));
      if (same) return same;
      if (row.buyerId === '' && others.length >= MAX_GENERAL_RULES) {
        throw conflict('TOO_MANY_RULES', `There can be at most ${MAX_GENERAL_RULES} amount and velocity rules.`);
      }
      if (id === null) tx.insert(fraudRules, [row]);
      else tx.change(fraudRules, await lockRule(tx, id), row);
      return row;
    });
    this.ruleBook.forget();
    return toRuleView(saved);
  }
}

export class DeleteRule extends Command<void> {
  constructor(readonly id: string) {
    super();
  }
}

@CommandHandler(DeleteRule)
export class DeleteRuleHandler implements ICommandHandler<DeleteRule> {
  constructor(
    private readonly db: Database,
    private readonly ruleBook: RuleBook,
  ) {}

  async execute({ id }: DeleteRule): Promise<void> {
    await this.db.transaction(async (tx) => {
      await lockRule(tx, id);
      tx.deleteWhere(fraudRules, { id });
    });
    this.ruleBook.forget();
  }
}
