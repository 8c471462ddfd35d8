import { pMapIterable } from 'p-map';
import type { Period } from '../../../platform/seoul.js';
import type { RecordedMovement } from '../../payment/index.js';
import type { Movement } from '../matching/matching.js';

/** Each costs about 70 bytes. Any more are staged like the other rows, which is only slower. */
const MAX_REMEMBERED = 1_000_000;

/** What we have on record under each of these gateway order ids. */
export type Recorded = (gatewayOrderIds: string[]) => Promise<Map<string, RecordedMovement[]>>;

/**
 * Nearly every row of a gateway's list is a charge that is all we have under its order id, with the same key and
 * amount. Such a row matches whatever else the list holds, so only its id is kept, and MySQL is spared storing it.
 */
export class PlainMatches {
  private readonly ids = new Set<string>();

  get count(): number {
    return this.ids.size;
  }

  has(gatewayOrderId: string): boolean {
    return this.ids.has(gatewayOrderId);
  }

  /** Takes the plain matches out of each page. The next page is fetched while our side of this one is read. */
  sift(pages: AsyncIterable<Movement[]>, period: Period, recorded: Recorded): AsyncIterable<Movement[]> {
    const siftPage = async (page: Movement[]): Promise<Movement[]> => {
      const ours = await recorded(page.map(({ gatewayOrderId }) => gatewayOrderId));
      return page.filter((row) => !(isPlain(row, ours.get(row.gatewayOrderId), period) && this.take(row)));
    };
    return pMapIterable(pages, siftPage, { concurrency: 2 });
  }

  /** The row that was taken out, for an id that has turned out to have others. It is the same as our charge. */
  rowOf(gatewayOrderId: string, ours: RecordedMovement[]): Movement[] {
    return this.has(gatewayOrderId) ? ours.filter(({ amount }) => amount > 0).slice(0, 1) : [];
  }

  private take({ gatewayOrderId }: Movement): boolean {
    if (this.has(gatewayOrderId) || this.count === MAX_REMEMBERED) return false;
    this.ids.add(gatewayOrderId);
    return true;
  }
}

function isPlain(row: Movement, [own, other]: RecordedMovement[] = [], { from, until }: Period): boolean {
  // A deposit needs a lookup, since the bank may have taken it back.
  if (!own || other || own.deposit !== null || own.amount <= 0) return false;
  const same = row.transactionKey !== null && row.transactionKey === own.transactionKey && row.amount === own.amount;
  return same && own.at.getTime() >= from.getTime() && own.at.getTime() < until.getTime();
}
