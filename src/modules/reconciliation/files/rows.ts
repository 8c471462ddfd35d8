import type { Zone } from 'luxon';
import { seoulDate } from '../../../platform/seoul.js';
import type { Movement } from '../matching/matching.js';
import { attempt, BadCell, fold, parseAmount, parseId, plain, tidy } from './cells.js';
import type { Column, Columns, Header } from './header.js';
import { COMMON_STATUSES, type Meaning } from './layouts.js';
import { unreadable, type Row } from './sheet.js';
import { parseTimeOfDay, parseZone, SEOUL, zoneIn, type Times } from './times.js';

export type Reading =
  | { kind: 'transaction'; movement: Movement }
  /** `agrees` is false if the rows above, which add up to `sum`, do not explain the amount. */
  | { kind: 'total'; amount: number; sum: number; agrees: boolean }
  | { kind: 'remark' | 'moved no money' | 'empty' };

export interface Surroundings {
  sheet: string | null;
  times: Times;
  /** The zone that a title above the header gives. */
  zone: Zone | null;
}

const TOTAL_LABEL = /(합계|총계|소계|누계|^[일월]?계|총액|총합|^총|^전체|totals?|^sum)(금액|건수)?(\d+(건|rows)?)?$/;
const WON = /^(krw|원|원화|₩|410|)$/i;
const OTHER_UNIT = /[([][^)\]]*([천만억]\s?원|\b(?:USD|JPY|EUR|CNY|GBP|thousands?)\b|[$¥€£])/i;

const isBlank = (text: string): boolean => text === '' || text === '-';
/** The characters that gateways allow in an id, with a digit among them. */
const looksLikeId = (text: string): boolean => /^(?=.*\d)[\w=.:-]{6,}$/.test(text) && !/^[\d.:-]{1,10}$/.test(text);

/** Whether the cells have an id, a date and an amount, wherever they stand. Such cells are never passed over. */
export function holdsTransaction(cells: string[], times: Times): boolean {
  const texts = cells.map(tidy).filter(Boolean);
  if (texts.length < 3) return false;
  const others = texts.filter((text) => !times.isDate(text));
  return others.length < texts.length && others.some(looksLikeId) && others.some((text) => attempt(parseAmount, text));
}

/** Reads the rows of one table. A row is a transaction, is known to be none, or fails the import. */
export class RowReader {
  private readonly meanings = new Map<string, Meaning>();
  private readonly zones = new Map<Column | undefined, Zone>();
  private readonly sums = { all: 0, sinceTotal: 0, charges: 0, cancels: 0 };
  /** The columns that no table beside this one shares. */
  private readonly own: Column[];
  /** Whether the layout lists every status that this table may have. */
  private readonly listsStatuses: boolean;

  constructor(
    private readonly header: Header,
    private readonly columns: Columns,
    private readonly around: Surroundings,
    headerRow: number,
  ) {
    this.listsStatuses = header.ownStatuses && columns.status !== undefined;
    const statuses = (this.listsStatuses && header.layout.statuses) || COMMON_STATUSES;
    for (const [meaning, words] of Object.entries(statuses) as [Meaning, string[]][]) {
      for (const word of words) this.meanings.set(fold(word), meaning);
    }
    const { orderId, amount, transactionAt, canceledAt, time } = columns;
    const beside = header.tables.filter((table) => table !== columns).flatMap((table) => Object.values(table));
    this.own = [orderId, amount, transactionAt].flatMap((column) => (column && !beside.includes(column) ? column : []));

    const labelZone = (column?: Column): Zone | null => this.at(headerRow, column, () => zoneIn(column?.label ?? ''));
    const zone = labelZone(time) ?? labelZone(transactionAt) ?? around.zone ?? SEOUL;
    this.zones.set(transactionAt, zone).set(canceledAt, labelZone(canceledAt) ?? zone);
    this.at(headerRow, amount, () => {
      if (amount && OTHER_UNIT.test(plain(amount.label))) throw new BadCell(amount.label, 'is not in whole won');
    });
  }

  read(row: Row): Reading {
    const { columns } = this;
    const unused = ({ index }: Column): boolean => /^[-0]?$/.test(tidy(row.cells[index]));
    if (this.header.tables.length > 1 && this.own.every(unused)) return { kind: 'empty' };
    const other = this.asTotalOrRemark(row);
    if (other) return other;

    const meaning = this.cell(row, columns.status, (status) => this.meaningOf(status));
    if (meaning === 'ignored') return { kind: 'moved no money' };
    const gatewayOrderId = this.cell(row, columns.orderId, parseId);
    const amount = this.amountOf(row, meaning);
    const at = this.timeOf(row, amount);
    if (amount === 0) return { kind: 'moved no money' };

    const transactionKey = this.cell(row, columns.transactionKey, (key) => (isBlank(key) ? null : parseId(key)));
    this.sums.all += amount;
    this.sums.sinceTotal += amount;
    this.sums[amount > 0 ? 'charges' : 'cancels'] += amount;
    const payout = columns.payoutAmount && { payout: this.payoutOf(row, amount) };
    return {
      kind: 'transaction',
      movement: { gatewayOrderId, transactionKey, amount, at, row: row.number, ...payout },
    };
  }

  /** Files differ in whether a cancel's fee and net have a sign, so each takes that of the transaction. */
  private payoutOf(row: Row, amount: number): NonNullable<Movement['payout']> {
    const { feeAmount, feeVatAmount, payoutAmount, paidOutDate } = this.columns;
    const size = (column?: Column): number => Math.abs(this.cell(row, column, parseAmount));
    const [fee, vat, net] = [size(feeAmount), size(feeVatAmount), size(payoutAmount)];
    const kept = amount - Math.sign(amount) * net;
    this.cell(row, payoutAmount, (text) => {
      if (Math.abs(kept) !== fee + vat) throw new BadCell(text, 'is not the amount less the fee and its VAT');
    });
    return {
      payoutAmount: amount - kept,
      feeVatAmount: Math.sign(kept) * vat,
      paidOutDate: paidOutDate ? this.cell(row, paidOutDate, (text) => seoulDate(this.around.times.parse(text))) : null,
    };
  }

  /** Null for a row that may be a transaction, even a damaged one. */
  private asTotalOrRemark(row: Row): Reading | null {
    const text = (column?: Column): string => this.cell(row, column, String);
    const { orderId, transactionKey, transactionAt, status } = this.columns;
    const [id, date] = [text(orderId), text(transactionAt)];
    if (looksLikeId(id) || looksLikeId(text(transactionKey))) return null;
    const amount = attempt(parseAmount, text(this.columns.amount));
    const dated = this.around.times.isDate(date) || /^\d{5}$/.test(date);
    const labelled = row.cells.some((cell) => TOTAL_LABEL.test(fold(cell)));
    const couldBeId = /^[\w=.:-]+$/.test(id) && !labelled;

    if (amount === null) {
      const damaged = /\d/.test(text(this.columns.amount)) ? !labelled && (dated || couldBeId) : dated && couldBeId;
      return damaged ? null : { kind: 'remark' };
    }
    const { all, sinceTotal, charges, cancels } = this.sums;
    const agrees = [all, sinceTotal, charges, cancels, -cancels].includes(amount);
    // With a date, only the word for a total tells it from a transaction. Without, adding up is enough.
    const isTotal = dated
      ? labelled && (id === '' ? text(status) === '' : TOTAL_LABEL.test(fold(id)))
      : labelled || agrees || (!couldBeId && text(status) === '' && !/\d[-./:]\d/.test(date));
    if (!isTotal) return null;
    this.sums.sinceTotal = 0;
    return { kind: 'total', amount, sum: all, agrees };
  }

  private meaningOf(status: string): Meaning {
    const meaning = this.meanings.get(fold(status)) ?? (this.listsStatuses ? null : 'asWritten');
    if (!meaning) throw new BadCell(status, 'is not a status of this layout. Say what it means in a column map');
    return meaning;
  }

  private amountOf(row: Row, meaning: Meaning): number {
    this.cell(row, this.columns.currency, (currency) => {
      if (!WON.test(currency)) throw new BadCell(currency, 'is not won');
    });
    const amount = this.cell(row, this.columns.amount, parseAmount);
    // A positive amount marked as canceled is a cancel in one export, and a charge that was canceled later in another.
    if ((meaning === 'negative' && amount > 0) || (meaning === 'positive' && amount < 0)) {
      this.cell(row, this.columns.status, (status) => {
        const advice = 'Give cancels a minus sign, or list the status under "cancels" or "asWritten" in a column map';
        throw new BadCell(status, `contradicts the sign of the amount ${amount}. ${advice}`);
      });
    }
    return meaning === 'cancels' ? -Math.abs(amount) : amount;
  }

  private timeOf(row: Row, amount: number): Date {
    const { transactionAt, canceledAt, time, timeZone } = this.columns;
    const column = amount < 0 && !this.cell(row, canceledAt, isBlank) ? canceledAt : transactionAt;
    const zone = this.cell(row, timeZone, (name) => (isBlank(name) ? this.zones.get(column) : parseZone(name)));
    const clock = time && column === transactionAt ? this.cell(row, time, parseTimeOfDay) : undefined;
    return this.cell(row, column, (text) => this.around.times.parse(text, zone, clock));
  }

  private cell<T>(row: Row, column: Column | undefined, parse: (text: string) => T): T {
    return this.at(row.number, column, () => parse(column ? tidy(row.cells[column.index]) : ''));
  }

  private at<T>(row: number, column: Column | undefined, read: () => T): T {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof BadCell)) throw error;
      throw unreadable(`${error.message}.`, { sheet: this.around.sheet, row, column: column?.label });
    }
  }
}
