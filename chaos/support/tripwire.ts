import type { Socket } from 'node:net';
import { Endpoint } from './endpoint.js';

/** One side of one commit. `after` is a commit that took effect, and whose reply never arrives. */
export interface Point {
  /** Only commits of transactions that made such a write are counted. A write reads like `UPDATE payments`. */
  writes: RegExp;
  /** Counted from 1. */
  commit: number;
  when: 'before' | 'after';
}

/** A write and its table. One that finds its rows by a list of ids names the table after that list. */
const WRITE =
  /\b(INSERT|DELETE|(?<!FOR |KEY )UPDATE) (?:INTO |(?:target )?FROM )?(?:JSON_TABLE\(.*\s+STRAIGHT_JOIN )?`?(\w+)/g;

/**
 * A relay in front of MySQL that reads the statements passing through, and breaks the connection at a chosen commit.
 * Toxiproxy cannot aim at a statement.
 */
export class Tripwire extends Endpoint {
  tripped = false;
  private armed?: Point & { left: number; onTrip: () => void };

  /** `onTrip` runs before the server can learn that its connection is gone. */
  arm(point: Point, onTrip = () => {}): void {
    this.tripped = false;
    this.armed = { ...point, left: point.commit, onTrip };
  }

  disarm(): void {
    this.armed = undefined;
  }

  protected override relay(client: Socket, mysql: Socket): void {
    let inTransaction = false;
    let written = '';
    let trip: (() => void) | undefined;
    client.on('data', (bytes) => {
      const sql = bytes.toString('latin1');
      inTransaction ||= sql.includes('START TRANSACTION');
      for (const [, verb, table] of sql.matchAll(WRITE)) written += `${verb} ${table}\n`;
      const commits = inTransaction ? sql.endsWith('COMMIT') : true;
      const armed = this.armed;
      if (commits && armed?.writes.test(written) && --armed.left === 0) {
        this.disarm();
        trip = () => (armed.onTrip(), client.destroy(), mysql.destroy(), (this.tripped = true));
        if (armed.when === 'before') return trip();
      }
      if (commits || sql.endsWith('ROLLBACK')) [inTransaction, written] = [false, ''];
      mysql.write(bytes);
    });
    // MySQL sends the results of a batch one by one, so the commit is certain only once it has hung up.
    mysql.on('data', (bytes) => (trip ? mysql.end() : client.write(bytes)));
    mysql.on('end', () => trip?.());
  }
}
