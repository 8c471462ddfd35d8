import { Injectable, type StreamableFile } from '@nestjs/common';
import { z } from 'zod';
import { institutionCodeOf, withoutSeparators } from '../../../platform/banks.js';
import { Cipher } from '../../../platform/cipher.js';
import { Database } from '../../../platform/database/database.js';
import { conflict } from '../../../platform/errors.js';
import { csvFile, Verbatim, type CsvColumns } from '../../../platform/http/csv.js';
import type { Format } from '../../../platform/http/download.js';
import { xlsxFile } from '../../../platform/http/xlsx.js';
import { oneLine, toOneLine } from '../../../platform/schemas.js';
import { openAccount } from '../bank-account.js';
import { bankFileLayout } from '../tables.js';
import { BANK_FILE, bankFileField, type BankFileColumn } from '../vocabulary.js';
import { Payouts, type Payout } from './payouts.js';

type Field = BankFileColumn['field'];

const NEEDED: Field[][] = [['BANK_NAME', 'BANK_CODE'], ['ACCOUNT_NUMBER', 'ACCOUNT_DIGITS'], ['AMOUNT']];

const fileColumn = z
  .strictObject({
    field: bankFileField.describe('`ACCOUNT_NUMBER` has dashes. `TEXT` is the same in every row, or empty.'),
    // JavaScript would put a column that is named by a number before the others.
    header: oneLine(40).regex(/\D/, 'must not be only digits'),
    text: oneLine(40).optional(),
  })
  .refine(({ field, text }) => field === 'TEXT' || text === undefined, {
    path: ['text'],
    message: 'is only for the field TEXT',
  });

export const layoutSchema = z.strictObject({
  headerRow: z.boolean().default(true).describe('False for a bank that reads transfers from the first row on.'),
  columns: z
    .array(fileColumn)
    .max(30)
    .refine(
      (columns) => NEEDED.every((fields) => columns.some(({ field }) => fields.includes(field))),
      'must include the bank, the account and the amount',
    )
    .refine(
      (columns) => new Set(columns.map(({ header }) => header)).size === columns.length,
      'must differ in their headers',
    ),
});
export type Layout = z.output<typeof layoutSchema>;

const DEFAULT_LAYOUT: Layout = {
  headerRow: true,
  columns: [
    { field: 'BANK_NAME', header: '입금은행' },
    { field: 'ACCOUNT_NUMBER', header: '입금계좌번호' },
    { field: 'AMOUNT', header: '이체금액' },
    { field: 'HOLDER', header: '예금주' },
    { field: 'SELLER_NAME', header: '판매자명' },
    { field: 'SELLER_ID', header: '판매자ID' },
    { field: 'PAYOUT_ID', header: '지급ID' },
  ],
};

type Row = Payout & ReturnType<typeof openAccount>;

/** Stored text may hold a line break, which a bank's upload would take for the start of another transfer. */
const CELLS: Record<Field, (row: Row, text: string) => string | number | Verbatim> = {
  BANK_NAME: (row) => toOneLine(row.bank),
  BANK_CODE: (row) => asWritten(institutionCodeOf(row.bank) ?? toOneLine(row.bank)),
  ACCOUNT_NUMBER: (row) => new Verbatim(row.number),
  ACCOUNT_DIGITS: (row) => new Verbatim(withoutSeparators(row.number)),
  AMOUNT: (row) => row.amount,
  HOLDER: (row) => toOneLine(row.holder) || toOneLine(row.sellerName),
  SELLER_NAME: (row) => toOneLine(row.sellerName) || toOneLine(row.sellerId),
  SELLER_ID: (row) => toOneLine(row.sellerId),
  PAYOUT_ID: (row) => row.id,
  TEXT: (_, text) => asWritten(text),
};

/** A bank reads codes such as `004`, so they must not get the apostrophe that keeps them text in Excel. */
function asWritten(text: string): string | Verbatim {
  return /^\d+$/.test(text) ? new Verbatim(text) : text;
}

/** The file that an operator gives to the bank, in the columns of that bank's template. */
@Injectable()
export class BankFile {
  constructor(
    private readonly db: Database,
    private readonly payouts: Payouts,
    private readonly cipher: Cipher,
  ) {}

  async layout(): Promise<Layout> {
    const [stored] = await this.db.select(bankFileLayout, { id: 1 });
    return stored ? { headerRow: stored.headerRow, columns: stored.fields } : DEFAULT_LAYOUT;
  }

  async setLayout(layout: Layout): Promise<Layout> {
    const row = { id: 1, headerRow: layout.headerRow, fields: layout.columns };
    await this.db.transaction(async (tx) => tx.insert(bankFileLayout, [row], { set: ['headerRow', 'fields'] }));
    return layout;
  }

  /** Without the rows that are paid or returned, so that an old file, downloaded again, cannot pay them twice. */
  async download(id: string, format: Format): Promise<StreamableFile> {
    const { date, provider } = await this.payouts.file(this.db, id);
    if (provider !== BANK_FILE) {
      throw conflict(
        'PAYOUT_PROVIDER_DIFFERS',
        'This batch goes through a payout service, so a file would pay it twice.',
      );
    }
    const open = await this.payouts.openIn(this.db, id);
    const rows = open.map((payout) => ({ ...payout, ...openAccount(this.cipher, payout.account) }));
    const { headerRow, columns } = await this.layout();
    const cells: CsvColumns<Row> = Object.fromEntries(
      columns.map(({ field, header, text = '' }) => [header, (row: Row) => CELLS[field](row, text)]),
    );
    const filename = `payouts-${date}-${id}.${format}`;
    return format === 'csv'
      ? csvFile(filename, cells, rows, { headerRow })
      : xlsxFile(filename, cells, rows, {}, { headerRow });
  }
}
