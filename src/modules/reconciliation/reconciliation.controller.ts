import { Body, Controller, Get, Param, Post, Query, Req } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiBody, ApiConsumes, ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Allow, Recorded, SignedIn, type Operator } from '../../platform/http/operator.js';
import { Documented } from '../../platform/http/route.js';
import { pageOf, pageQuery, type Page, type PageQuery } from '../../platform/schemas.js';
import { AuditBooks } from './audit/auditor.js';
import { auditReport, type AuditReport } from './audit/report.js';
import { LIMITS, MIB } from './files/limits.js';
import { uploadIn } from './files/uploads.js';
import {
  ListMismatches,
  mismatchesQuery,
  mismatchView,
  ResolveMismatch,
  resolveRequest,
  type MismatchesQuery,
  type MismatchView,
} from './mismatches/mismatch-requests.js';
import {
  importQuery,
  ListRuns,
  Reconcile,
  runRequest,
  type ImportQuery,
  type RunRequest,
} from './runs/run-requests.js';
import { runView, type RunView } from './runs/run.js';

@ApiTags('Operators: reconciliation')
@Controller('api/v1/admin')
export class ReconciliationController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get('audit')
  @Recorded({ except: 'viewer' })
  @Documented(
    'Audit the books now',
    { 200: auditReport },
    'The routine audit, which reads what has happened since the last one, and a share of the old records. ' +
      'A viewer starts none, and gets the latest report, or 404 `AUDIT_NOT_FOUND` if there has been none.',
  )
  audit(@SignedIn() { role }: Operator): Promise<AuditReport> {
    return this.queries.execute(new AuditBooks(role === 'viewer' ? 'latest' : 'routine'));
  }

  @Post('audit/full')
  @Allow('finance')
  @Documented('Audit every record now', { 200: auditReport }, 'Its time grows with the orders.')
  auditAll(): Promise<AuditReport> {
    return this.queries.execute(new AuditBooks('full'));
  }

  @Post('reconciliations/run')
  @Allow('finance')
  @Documented(
    "Reconcile against the gateway's list",
    { 200: runView },
    '503 `RECONCILIATION_FAILED` if the pull breaks off.',
  )
  run(@Body({ schema: runRequest }) request: RunRequest): Promise<RunView> {
    return this.commands.execute(new Reconcile(request));
  }

  @Post('reconciliations/import')
  @Allow('finance')
  @ApiConsumes('application/octet-stream', 'text/csv')
  @ApiBody({ schema: { type: 'string', format: 'binary' } })
  @Documented(
    'Reconcile against a CSV or xlsx file',
    { 200: runView },
    `The body is the file, of up to ${LIMITS.fileBytes / MIB} MiB.`,
  )
  import(@Query({ schema: importQuery }) query: ImportQuery, @Req() request: FastifyRequest): Promise<RunView> {
    return this.commands.execute(new Reconcile(query, uploadIn(request)));
  }

  @Get('reconciliations')
  @Documented('List runs, newest first', { 200: pageOf(runView) })
  runs(@Query({ schema: pageQuery }) page: PageQuery): Promise<Page<RunView>> {
    return this.queries.execute(new ListRuns(page));
  }

  @Get('reconciliations/mismatches')
  @Documented('List mismatches, the open ones by default', { 200: pageOf(mismatchView) })
  mismatches(@Query({ schema: mismatchesQuery }) query: MismatchesQuery): Promise<Page<MismatchView>> {
    return this.queries.execute(new ListMismatches(query));
  }

  @Post('reconciliations/mismatches/:id/resolve')
  @Allow('finance')
  @Documented('Close a mismatch with a note', { 200: mismatchView }, 'It moves no money.')
  resolve(
    @Param('id') id: string,
    @Body({ schema: resolveRequest }) { note }: { note: string },
    @SignedIn() by: Operator,
  ): Promise<MismatchView> {
    return this.commands.execute(new ResolveMismatch(id, note, by.name));
  }
}
