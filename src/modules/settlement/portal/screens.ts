import { bankName } from '../../../platform/banks.js';
import { html, type Html } from '../../../platform/html.js';
import { csvTime, type CsvColumns } from '../../../platform/http/csv.js';
import type { Page } from '../../../platform/schemas.js';
import { seoulDate } from '../../../platform/seoul.js';
import type { PayoutView } from '../payouts/payout-requests.js';
import type { Seller } from '../sellers.js';
import type { LineView, SellerBalanceView } from '../statement-requests.js';
import type { StatementView } from '../statement.js';
import type { Screen } from './page.js';
import type { Texts } from './texts.js';

/** Who is looking, in which words, and how to link to another of their screens. */
export interface Visit {
  seller: Seller;
  texts: Texts;
  href(path: string, query?: Record<string, string>): string;
}

type Cell = Html | string;
type Columns<Row> = [title: string, cell: (row: Row) => Cell, kind?: 'number'][];

export function homeScreen(
  visit: Visit,
  balance: SellerBalanceView,
  payouts: Page<PayoutView>,
  statements: Page<StatementView>,
): Screen {
  const { seller, texts } = visit;
  const figure = (label: string, amount: number, note: string): Html =>
    html`<div>
      <dt>${label}</dt>
      <dd>${won(texts, amount)}<small>${note}</small></dd>
    </div>`;
  const notices = [
    seller.heldAt && texts.onHold,
    seller.account ? seller.unconfirmedAccounts > 0 && texts.unconfirmed : texts.noAccount,
  ];
  const older = (list: string, cursor: string | null): Html | null =>
    cursor === null
      ? null
      : html`<a class="button" href="${visit.href('', { [list]: cursor })}#${list}">${texts.older}</a>`;
  return {
    title: texts.home,
    main: html`${notices.map((notice) => notice && html`<p class="notice">${notice}</p>`)}
      <dl class="figures">
        ${figure(texts.held, balance.held, texts.heldNote)}
        ${figure(texts.payable, balance.payable, balance.payable < 0 ? texts.debtNote : texts.payableNote)}
        ${figure(texts.inTransit, balance.inTransit, texts.inTransitNote)}
      </dl>
      <h2 id="payouts">${texts.payouts}</h2>
      ${table(texts, payouts.data, [
        [texts.date, (payout) => link(visit.href(`/payouts/${payout.id}`), dateOf(payout))],
        [texts.account, accountOf],
        [texts.status, ({ status }) => badge(texts, status)],
        [texts.transfer, ({ amount }) => won(texts, amount), 'number'],
      ])}
      ${older('payouts', payouts.nextCursor)}
      <h2 id="statements">${texts.statements}</h2>
      ${table(texts, statements.data, [
        [texts.periodEnd, ({ id, periodEnd }) => link(visit.href(`/statements/${id}`), periodEnd)],
        [texts.payoutDate, ({ netAmount, payoutDate }) => (netAmount > 0 ? payoutDate : '')],
        [texts.status, ({ status }) => badge(texts, status)],
        [texts.net, ({ netAmount }) => won(texts, netAmount), 'number'],
      ])}
      ${older('statements', statements.nextCursor)}`,
  };
}

export function payoutScreen(visit: Visit, payout: PayoutView, statements: StatementView[]): Screen {
  const { texts } = visit;
  const deductions: [string, number][] = [
    [texts.setOff, -payout.setOffAmount],
    [texts.incomeTax, -payout.incomeTax],
    [texts.localTax, -payout.localTax],
  ];
  return {
    title: `${texts.payout} · ${dateOf(payout)}`,
    main: html`<p>${badge(texts, payout.status)} ${accountOf(payout)} ${payout.bankAccount.holder}</p>
      ${payout.status === 'RETURNED' && html`<p class="notice">${texts.returnedNote}</p>`}
      ${addition(texts, [
        ...statements.map(({ id, periodEnd, netAmount }): [Cell, number] => [
          link(visit.href(`/statements/${id}`), `${texts.statement} ${periodEnd}`),
          netAmount,
        ]),
        ...deductions.filter(([, amount]) => amount !== 0),
        [texts.transfer, payout.amount],
      ])}`,
  };
}

export function statementScreen(visit: Visit, statement: StatementView, lines: Page<LineView>): Screen {
  const { texts } = visit;
  const path = `/statements/${statement.id}`;
  const about = (line: LineView): string => (line.orderNo ? `${line.orderNo} #${line.lineNo}` : (line.reason ?? ''));
  return {
    title: `${texts.statement} · ${statement.periodEnd}`,
    main: html`<p>
        ${badge(texts, statement.status)}
        ${statement.payoutId && link(visit.href(`/payouts/${statement.payoutId}`), texts.payout)}
      </p>
      ${addition(texts, [
        [texts.gross, statement.grossAmount],
        [texts.fee, -statement.feeAmount],
        [texts.feeVat, -statement.feeVatAmount],
        [texts.adjustment, statement.adjustmentAmount],
        [texts.net, statement.netAmount],
      ])}
      <h2 id="lines">
        ${texts.lines} <a class="button" href="${visit.href(`${path}/lines.xlsx`)}">${texts.download}</a>
      </h2>
      ${table(texts, lines.data, [
        [texts.kind, (line) => html`<span>${texts.kinds[line.kind]}<small>${about(line)}</small></span>`],
        [texts.date, ({ occurredAt }) => seoulDate(new Date(occurredAt))],
        [texts.amount, ({ amount }) => won(texts, amount), 'number'],
        [texts.fee, ({ feeAmount }) => won(texts, -feeAmount), 'number'],
        [texts.feeVat, ({ feeVatAmount }) => won(texts, -feeVatAmount), 'number'],
        [texts.net, ({ netAmount }) => won(texts, netAmount), 'number'],
      ])}
      ${lines.nextCursor && html`<a class="button" href="${visit.href(path, { cursor: lines.nextCursor })}#lines">${texts.more}</a>`}`,
  };
}

/** The net column adds up to the statement's net. */
export function lineColumns(texts: Texts): CsvColumns<LineView> {
  return {
    [texts.time]: (line) => csvTime(line.occurredAt),
    [texts.kind]: (line) => texts.kinds[line.kind],
    [texts.orderNo]: (line) => line.orderNo,
    [texts.lineNo]: (line) => line.lineNo,
    [texts.amount]: (line) => line.amount,
    [texts.fee]: (line) => line.feeAmount,
    [texts.feeVat]: (line) => line.feeVatAmount,
    [texts.net]: (line) => line.netAmount,
    [texts.reason]: (line) => line.reason,
  };
}

/** On a phone each row is stacked, and its cells are labelled from `data-title`. */
function table<Row>(texts: Texts, rows: Row[], columns: Columns<Row>): Html {
  if (rows.length === 0) return html`<p class="none">${texts.none}</p>`;
  const cells = (row: Row): Html[] =>
    columns.map(([title, cell, kind]) => html`<td class="${kind}" data-title="${title}">${cell(row)}</td>`);
  return html`<table>
    <thead>
      <tr>
        ${columns.map(([title, , kind]) => html`<th class="${kind}">${title}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        (row) =>
          html`<tr>
            ${cells(row)}
          </tr>`,
      )}
    </tbody>
  </table>`;
}

/** The last row is the sum of the others. */
function addition(texts: Texts, rows: [label: Cell, amount: number][]): Html {
  return html`<dl class="addition">
    ${rows.map(
      ([label, amount]) =>
        html`<div>
          <dt>${label}</dt>
          <dd>${won(texts, amount)}</dd>
        </div>`,
    )}
  </dl>`;
}

function won(texts: Texts, amount: number): string {
  return (amount < 0 ? '−' : '') + texts.won(Math.abs(amount).toLocaleString('en-US'));
}

function link(href: string, text: string): Html {
  return html`<a href="${href}">${text}</a>`;
}

function badge(texts: Texts, status: keyof Texts['statuses']): Html {
  return html`<span class="badge" data-status="${status}">${texts.statuses[status]}</span>`;
}

function dateOf({ paidAt, exportedAt }: PayoutView): string {
  return seoulDate(new Date(paidAt ?? exportedAt));
}

function accountOf({ bankAccount }: PayoutView): string {
  return `${bankName(bankAccount.bank)} ${bankAccount.number}`;
}
