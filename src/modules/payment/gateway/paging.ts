import { unsettled, type Reply } from './outcomes.js';

/**
 * Reads a list to its first empty page. A short page is not the end, since a gateway may send fewer rows than we ask.
 * Throws on a failed page, because part of a list would pass for a list with payments missing.
 */
export async function* pages<Row>(
  list: string,
  fetchPage: (after: string | undefined, pageNumber: number) => Promise<Reply<Row[]>>,
  cursorOf: (row: Row) => string,
): AsyncGenerator<Row[]> {
  const seen = new Set<string>();
  let cursor: string | undefined;
  for (let pageNumber = 1; ; pageNumber++) {
    const reply = await fetchPage(cursor, pageNumber);
    if (reply.kind !== 'done') throw new Error(`Page ${pageNumber} of ${list} failed: ${unsettled(reply).message}`);
    const last = reply.value.at(-1);
    if (last === undefined) return;
    cursor = cursorOf(last);
    if (seen.has(cursor)) throw new Error(`Page ${pageNumber} of ${list} repeats an earlier page`);
    seen.add(cursor);
    yield reply.value;
  }
}

/** Two lists as one. Two secret keys may reach the same merchant id, and a row that both show must count once. */
export async function* merged<Row extends { transactionKey: string }>(
  smaller: AsyncIterable<Row[]>,
  larger: AsyncIterable<Row[]>,
): AsyncGenerator<Row[]> {
  const seen = new Set<string>();
  for await (const page of smaller) {
    for (const { transactionKey } of page) seen.add(transactionKey);
    yield page;
  }
  for await (const page of larger) {
    const unseen = page.filter(({ transactionKey }) => !seen.has(transactionKey));
    if (unseen.length > 0) yield unseen;
  }
}
