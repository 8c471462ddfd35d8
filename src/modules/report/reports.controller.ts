import { Controller, Get, Param, Query, type StreamableFile } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { download, type Format } from '../../platform/http/download.js';
import { Documented } from '../../platform/http/route.js';
import { daysQuery, pageOf, type Page } from '../../platform/schemas.js';
import type { Days } from '../../platform/seoul.js';
import { reportParam, REPORTS, taxLinesQuery, taxLineView } from './report-views.js';
import type { Report, ReportName, TaxLinesQuery, TaxLineView } from './report-views.js';
import { Reports } from './reports.js';

type Named = { name: ReportName };

@ApiTags('Operators: month-end')
@Controller('api/v1/admin')
export class ReportsController {
  constructor(private readonly reports: Reports) {}

  @Get('reports/balances')
  @Documented("Each account's opening balance, debits, credits and closing balance", { 200: REPORTS.balances })
  balances(@Query({ schema: daysQuery }) days: Days): Promise<Report<'balances'>> {
    return this.reports.read('balances', days);
  }

  @Get('reports/vat')
  @Documented("The shop's own sales by tender, for the VAT return", { 200: REPORTS.vat })
  vat(@Query({ schema: daysQuery }) days: Days): Promise<Report<'vat'>> {
    return this.reports.read('vat', days);
  }

  @Get('reports/commission')
  @Documented("Each seller's commission, net of refunds, for the monthly tax invoice", { 200: REPORTS.commission })
  commission(@Query({ schema: daysQuery }) days: Days): Promise<Report<'commission'>> {
    return this.reports.read('commission', days);
  }

  @Get('reports/seller-sales')
  @Documented("Each seller's sales by month and tender, for the quarterly filing", { 200: REPORTS['seller-sales'] })
  sellerSales(@Query({ schema: daysQuery }) days: Days): Promise<Report<'seller-sales'>> {
    return this.reports.read('seller-sales', days);
  }

  @Get('reports/withholding')
  @Documented("The tax withheld from each seller's payouts", { 200: REPORTS.withholding })
  withholding(@Query({ schema: daysQuery }) days: Days): Promise<Report<'withholding'>> {
    return this.reports.read('withholding', days);
  }

  @Get('reports/:name.csv')
  @Documented("Download a report's rows as CSV", { 200: null })
  csv(
    @Param({ schema: reportParam }) { name }: Named,
    @Query({ schema: daysQuery }) days: Days,
  ): Promise<StreamableFile> {
    return this.file(name, days, 'csv');
  }

  @Get('reports/:name.xlsx')
  @Documented("Download a report's rows as a workbook", { 200: null })
  xlsx(
    @Param({ schema: reportParam }) { name }: Named,
    @Query({ schema: daysQuery }) days: Days,
  ): Promise<StreamableFile> {
    return this.file(name, days, 'xlsx');
  }

  @Get('tax-lines')
  @Documented('List the sales, refunds and payouts behind the tax reports, newest first', { 200: pageOf(taxLineView) })
  lines(@Query({ schema: taxLinesQuery }) query: TaxLinesQuery): Promise<Page<TaxLineView>> {
    return this.reports.lines(query);
  }

  private async file(name: ReportName, days: Days, format: Format): Promise<StreamableFile> {
    const { rows } = await this.reports.read(name, days);
    return download({ name, days, format }, REPORTS[name].shape.rows.element, rows);
  }
}
