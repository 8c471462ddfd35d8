import { escape, format } from 'mysql2';

/** A write that can share its statement with others of its kind. Its values are escaped already. */
export interface Mergeable<Piece = unknown> {
  /** The same for two writes exactly if either's `toSql` can take both of their pieces. */
  kind: string;
  piece: Piece;
  /** Whether several in a row of one part may share a statement too, because their order makes no difference. */
  commutes?: boolean;
  toSql(this: void, pieces: Piece[]): string;
}

/** What waits to be sent. It holds no row, so later changes to a row do not reach it. */
export type Write = string | Mergeable;

export function bind(sql: string, params: unknown[]): string {
  return format(sql, params as string[], true, 'Z');
}

/** Objects and arrays go into JSON columns. */
export function literal(value: unknown): string {
  const isJson = typeof value === 'object' && value !== null && !(value instanceof Date) && !Buffer.isBuffer(value);
  return escape(isJson ? JSON.stringify(value) : (value as string), true, 'Z');
}

/**
 * Turns parts that do not depend on one another into statements. Each part keeps its own order. The part with the most
 * writes left goes next, and takes along each other part whose next write is of the same kind. One statement for many
 * rows costs MySQL far less than one for each.
 */
export function inStep(parts: Write[][]): string[] {
  const statements = [];
  const stacks = parts.map((part) => part.toReversed());
  for (;;) {
    const lead = stacks.reduce((longest, stack) => (stack.length > longest.length ? stack : longest), []);
    const next = lead.at(-1);
    if (next === undefined) return statements;
    if (typeof next === 'string') {
      statements.push(next);
      lead.pop();
    } else {
      statements.push(next.toSql(stacks.flatMap((stack) => takeLike(next, stack))));
    }
  }
}

/** Takes from the top of a part's stack the pieces that can travel with `write`. */
function takeLike({ kind, commutes }: Mergeable, stack: Write[]): unknown[] {
  const pieces = [];
  for (let top = stack.at(-1); typeof top === 'object' && top.kind === kind; top = stack.at(-1)) {
    pieces.push(top.piece);
    stack.pop();
    if (!commutes) break;
  }
  return pieces;
}
