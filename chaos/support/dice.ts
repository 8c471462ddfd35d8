import { createHash } from 'node:crypto';

/** Choices that depend only on the seed and the name, so that story 17 of a seed is the same story in every run. */
export class Dice {
  private draws = 0;

  constructor(
    private readonly seed: number,
    private readonly name: string,
  ) {}

  /** From `min` to `max`, both included. */
  int(min: number, max: number): number {
    const draw = createHash('sha1').update(`${this.seed}:${this.name}:${this.draws++}`).digest().readUIntBE(0, 6);
    return min + (draw % (max - min + 1));
  }

  percent(chance: number): boolean {
    return this.int(1, 100) <= chance;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.int(0, choices.length - 1)]!;
  }
}
