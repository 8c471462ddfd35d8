/** What each filter of the operators' search asks of an order, and which index names the orders that may pass it. */
import type { Param } from '../../platform/database/transaction.js';
import { periodOf, type Days } from '../../platform/seoul.js';
import { ORDER_STATUSES, parseGatewayOrderId, type OrderStatus } from './order.js';

/** A shorter term is the start of nearly every number, so it has to match as a whole. */
export const SHORTEST_START = 4;

/** Reading an order's row takes about as long as passing over this many entries of an index. */
const ROW_COST = 8;

export interface OrderFilter extends Days {
  /** The start of an order number or a reference, or a whole gateway order id or buyer id. */
  term?: string | undefined;
  /** Orders that match the term in another module's records. */
  alsoNamed?: string[];
  buyerId?: string | undefined;
  sellerId?: string | undefined;
  minAmount?: number | undefined;
  maxAmount?: number | undefined;
  status?: OrderStatus | undefined;
  method?: string | undefined;
  /** Every method that there is. An index that begins with the method is searched once for each. */
  allMethods: readonly string[];
  /** No other order can pass the filter. It stands in for an index that this module lacks. */
  among?: string[] | undefined;
}

/** SQL, followed by its parameters. */
export type Fragment = [string, ...Param[]];

/** A stretch of an index. */
export interface Stretch {
  table: string;
  index: string;
  range: Fragment;
  /** What else its entries tell without the order's row. */
  also?: Fragment;
  /** Of one entry, if that is more than to pass over it. */
  cost?: number;
}

/** Stretches that between them name every order which passes the filter. */
export type Source = Stretch[];

function join(fragments: Fragment[], separator: string): Fragment {
  return [fragments.map(([sql]) => sql).join(separator), ...fragments.flatMap(([, ...params]) => params)];
}

export function allOf(conditions: Fragment[]): Fragment {
  return join(conditions, ' AND ');
}

/** All but the seller, of the order `o`. */
export function conditionsOf(filter: OrderFilter): Fragment {
  const { term, buyerId, status, method } = filter;
  const conditions = [daysOf(filter, 'o.'), amountsOf(filter, 'o.')];
  if (buyerId) conditions.push(['o.buyerId = ?', buyerId]);
  if (status) conditions.push(['o.status = ?', status]);
  if (method) conditions.push(['o.method = ?', method]);
  if (term) {
    const matches = sourceOfTerm(term, filter).map(({ range: [sql, ...params] }): Fragment => [`o.${sql}`, ...params]);
    const [any, ...params] = join(matches, ' OR ');
    conditions.push([`(${any})`, ...params]);
  }
  return allOf(conditions);
}

/** `latest` holds all orders in the list's own order. The others are the filters'. */
export function sourcesOf(filter: OrderFilter, byNumber: boolean): { latest: Stretch; narrower: Source[] } {
  const { among, term, buyerId, sellerId, status, method, minAmount, maxAmount, from, to } = filter;
  const days = daysOf(filter);
  // The orders that start alike lie together in time, so the rows of all that came later would be read in vain.
  const cost = term ? ROW_COST : 1;
  const narrower: Source[] = [];
  if (among) narrower.push([inOrders('PRIMARY', oneOf('orderNo', among))]);
  if (buyerId) narrower.push([inOrders('by_buyer', ['buyerId = ?', buyerId])]);
  if (status === 'PENDING_PAYMENT') narrower.push([inOrders('due', ['dueAt IS NOT NULL'])]);
  if (term) narrower.push(sourceOfTerm(term, filter));
  if (sellerId)
    narrower.push([{ table: 'order_sellers', index: 'PRIMARY', range: ['sellerId = ?', sellerId], also: days, cost }]);
  if (from ?? to) narrower.push([inOrders('by_creation', days)]);
  if ((status ?? method ?? minAmount ?? maxAmount) !== undefined) {
    const range = allOf([oneOf('outcome', outcomesOf(filter)), amountsOf(filter)]);
    narrower.push([{ ...inOrders('by_outcome', range), also: days, cost }]);
  }
  return { latest: byNumber ? inOrders('PRIMARY', ['TRUE']) : inOrders('by_creation', days), narrower };
}

function sourceOfTerm(term: string, filter: OrderFilter): Source {
  const number = term.toUpperCase();
  const source = [
    inOrders('PRIMARY', oneOf('orderNo', [parseGatewayOrderId(number)?.orderNo ?? '', ...(filter.alsoNamed ?? [])])),
    inOrders('by_buyer', ['buyerId = ?', term]),
  ];
  if (term.length < SHORTEST_START) return [...source, inOrders('one_live_reference', ['reference = ?', term])];
  return [
    ...source,
    { ...inOrders('PRIMARY', startsWith('orderNo', number)), also: daysOf(filter) },
    inOrders('one_live_reference', startsWith('reference', term)),
  ];
}

/** The values of the generated column `outcome` under which the orders of a status and a method are found. */
function outcomesOf({ status, method, allMethods }: OrderFilter): string[] {
  const isOpen = (one: OrderStatus): boolean => one === 'PENDING_PAYMENT' || one === 'PAYMENT_IN_PROGRESS';
  if (status && isOpen(status)) return method ? [] : ['PAID CARD'];
  const statuses = status ? [status] : ORDER_STATUSES.filter((one) => !isOpen(one));
  return statuses.flatMap((one) => (method ? [method] : ['', ...allMethods]).map((way) => `${one} ${way}`));
}

function inOrders(index: string, range: Fragment): Stretch {
  return { table: 'orders', index, range };
}

function oneOf(name: string, values: string[]): Fragment {
  return values.length > 0 ? [`${name} IN (?)`, values] : ['FALSE'];
}

function startsWith(name: string, start: string): Fragment {
  return [`${name} LIKE ? ESCAPE '!'`, `${start.replace(/[!%_]/g, '!$&')}%`];
}

function daysOf(days: Days, alias = ''): Fragment {
  const { from, until } = periodOf(days);
  return [`${alias}createdAt >= ? AND ${alias}createdAt < ?`, from, until];
}

function amountsOf({ minAmount = 0, maxAmount = Number.MAX_SAFE_INTEGER }: OrderFilter, alias = ''): Fragment {
  return [`${alias}totalAmount BETWEEN ? AND ?`, minAmount, maxAmount];
}
