import type { Movement } from '../runs/matching.js';
import { BadCell, parseAmount, parseId, parseTime, parseTimeOfDay, tidy } from './cells.js';
import { fold, type Column, type Header, type Meaning } from './layouts.js';
import { unreadable, type Row, type Sheet } from './sheet.js';

export type Reading =
  | { kind: 'transaction'; movement: Movement }
  | { kind: 'total'; amount: number | null }
  | { kind: 'remark' | 'moved no money' };

const TOTAL_LABEL =
  /^(총?합계|총계|소계|누계|계|총액|총합|총|전체|(grand|sub)?totals?|sum)(금액|건수)?(\d+(건|rows)?)?$/;

/** Reads the rows under one header. A row is a transaction, is known to be none, or fails the import. */
export class RowReader {
  private readonly meanings = new Map<string, Meaning>();

  constructor(
    private readonly header: Header,
    private readonly sheet: Sheet,
  ) {
    for (const [meaning, statuses] of Object.entries(header.layout.statuses) as [Meaning, string[]][]) {
      for (const status of statuses) this.meanings.set(fold(status), meaning);
    }
  }

  read(row: Row): Reading {
    const { columns, width } = this.header;
    const has = (column?: Column): boolean => column !== undefined && tidy(row.cells[column.index]) !== '';
    const cell = <T>(column: Column | undefined, parse: (text: string) => T): T => this.cell(row, column, parse);

    // Whatever has a date is never taken for a total or a remark.
    if (!/\d{4}/.test(cell(columns.transactionAt, String)) || cell(columns.transactionAt, isTotalLabel)) {
      const named = has(columns.orderId) || has(columns.transactionKey) || has(columns.transactionAt);
      const filled = row.cells.map(tidy).filter(Boolean);
      if (filled.some(isTotalLabel) || (!named && filled.every(isAmount))) {
        return { kind: 'total', amount: cell(columns.amount, (text) => (isAmount(text) ? parseAmount(text) : null)) };
      }
      if (filled.length === 1 && isRemark(filled[0] ?? '')) return { kind: 'remark' };
    }
    if (row.cells.slice(width).some((extra) => tidy(extra) !== '')) {
      throw unreadable(
        'it has more cells than the header. A value with a separator in it, like 17,000, needs quotes.',
        {
          sheet: this.sheet.name,
          row: row.number,
        },
      );
    }

    const meaning = columns.status ? cell(columns.status, (status) => this.meaningOf(status)) : 'asWritten';
    if (meaning === 'ignored') return { kind: 'moved no money' };
    const gatewayOrderId = cell(columns.orderId, parseId);
    const written = cell(columns.amount, parseAmount);
    const amount = meaning === 'cancels' ? -Math.abs(written) : written;

    const toTime = (text: string): Date => parseTime(text, this.sheet.epoch1904);
    const ownTime = amount < 0 && !/^-?$/.test(cell(columns.canceledAt, String));
    const date = cell(ownTime ? columns.canceledAt : columns.transactionAt, toTime);
    const at = columns.time && !ownTime ? cell(columns.time, (time) => parseTimeOfDay(time, date)) : date;
    if (amount === 0) return { kind: 'moved no money' };

    const transactionKey = cell(columns.transactionKey, (key) => (key === '' || key === '-' ? null : parseId(key)));
    return { kind: 'transaction', movement: { gatewayOrderId, transactionKey, amount, at, row: row.number } };
  }

  private cell<T>(row: Row, column: Column | undefined, parse: (text: string) => T): T {
    try {
      return parse(column ? tidy(row.cells[column.index]) : '');
    } catch (error) {
      if (!(error instanceof BadCell)) throw error;
      throw unreadable(`${error.message}.`, { sheet: this.sheet.name, row: row.number, column: column?.label });
    }
  }

  private meaningOf(status: string): Meaning {
    const meaning = this.meanings.get(fold(status));
    if (!meaning) throw new BadCell(status, 'is not a status of this layout. Say what it means in a column map');
    return meaning;
  }
}

function isTotalLabel(text: string): boolean {
  return TOTAL_LABEL.test(fold(text));
}

function isAmount(text: string): boolean {
  try {
    parseAmount(text);
    return true;
  } catch {
    return false;
  }
}

/** Prose, as opposed to an id that has lost its row, or to a whole row under another separator. */
function isRemark(text: string): boolean {
  return /^[#*※]|^[-=_]+$|\S\s\S/.test(text) && !/[,;|\t].*[,;|\t]/s.test(text);
}
