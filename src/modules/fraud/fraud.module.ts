import { Module } from '@nestjs/common';
import { DeleteRuleHandler, ListRulesHandler, SaveRuleHandler } from './edit-rules.js';
import { FraudController } from './fraud.controller.js';
import { Fraud } from './fraud.js';
import { ListReviewsHandler } from './list-reviews.js';
import { Reviews } from './reviews.js';
import { RuleBook } from './rule-book.js';

@Module({
  controllers: [FraudController],
  providers: [Fraud, Reviews, RuleBook, ListRulesHandler, SaveRuleHandler, DeleteRuleHandler, ListReviewsHandler],
  exports: [Fraud, Reviews],
})
export class FraudModule {}
