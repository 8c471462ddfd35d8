import { Body, Controller, Param, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, SignedIn, type Operator } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { manualEntryRequest, type ManualEntry } from '../../ledger/index.js';
import { monthParam } from '../../report/index.js';
import { approvalView, ROLES_FOR, type ApprovalView } from './approval.js';
import { Propose } from './decisions.js';
import { ClosePeriod, closeRequest } from './kinds/close-period.js';
import { PostEntry } from './kinds/post-entry.js';

/** The changes to the books that take two people. */
@ApiTags('Operators: month-end')
@Controller('api/v1/admin')
export class BooksController {
  constructor(
    private readonly commands: CommandBus,
    private readonly entries: PostEntry,
    private readonly closings: ClosePeriod,
  ) {}

  @Post('journal-entries')
  @Allow(...ROLES_FOR.JOURNAL_ENTRY)
  @Documented('Ask to post a manual entry', { 201: approvalView }, 'It is posted when another operator approves it.')
  post(@Body({ schema: manualEntryRequest }) entry: ManualEntry, @SignedIn() by: Operator): Promise<ApprovalView> {
    return this.commands.execute(new Propose(this.entries.propose(entry), by));
  }

  @Post('periods/:month/close')
  @Allow(...ROLES_FOR.PERIOD_CLOSE)
  @Documented(
    'Ask to close a month, and with it all before it',
    { 201: approvalView },
    'It closes when another operator approves it. 409 `PERIOD_NOT_ENDED` or `PERIOD_CLOSED`.',
  )
  async close(
    @Param({ schema: monthParam }) { month }: { month: string },
    @Body({ schema: closeRequest }) { note }: { note: string },
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Propose(await this.closings.propose(month, note), by));
  }
}
