import { describePlace, type Place } from './sheet.js';

const MAX_WARNINGS = 20;

/** What was in a file besides transactions, so that no row is passed over silently. */
export class Notes {
  private readonly passedOver = new Map<string, { count: number; first: Place }>();
  private readonly warnings: string[] = [];
  private furtherWarnings = 0;

  passOver(kind: string, place: Place): void {
    const { count, first } = this.passedOver.get(kind) ?? { count: 0, first: place };
    this.passedOver.set(kind, { count: count + 1, first });
  }

  warn(warning: string): void {
    if (this.warnings.length < MAX_WARNINGS) this.warnings.push(warning);
    else this.furtherWarnings++;
  }

  list(): string[] {
    const counts = [...this.passedOver].map(
      ([kind, { count, first }]) => `Not counted (${kind}): ${count}, the first at ${describePlace(first)}.`,
    );
    const further = this.furtherWarnings > 0 ? [`There are ${this.furtherWarnings} more warnings.`] : [];
    return [...counts, ...this.warnings, ...further];
  }
}
