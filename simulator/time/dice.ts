/** The simulator's only source of chance: the generator sfc32, which is small and the same on every machine. */
export class Dice {
  private a = 0x9e3779b9;
  private b = 0x243f6a88;
  private c: number;
  private counter = 1;

  constructor(seed: number) {
    this.c = seed | 0;
    // Neighbouring seeds begin alike, so the first draws are thrown away.
    for (let draw = 0; draw < 15; draw++) this.fraction();
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    const result = (this.a + this.b + this.counter++) | 0;
    this.a = this.b ^ (this.b >>> 9);
    this.b = (this.c + (this.c << 3)) | 0;
    this.c = (((this.c << 21) | (this.c >>> 11)) + result) | 0;
    return (result >>> 0) / 2 ** 32;
  }

  /** Both ends included. */
  int(min: number, max: number): number {
    return min + Math.floor(this.fraction() * (max - min + 1));
  }

  percent(chance: number): boolean {
    return this.fraction() * 100 < chance;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.int(0, choices.length - 1)]!;
  }

  weighted<T extends { weight: number }>(choices: readonly T[]): T {
    let left = this.fraction() * choices.reduce((total, { weight }) => total + weight, 0);
    return choices.find(({ weight }) => (left -= weight) < 0) ?? choices[0]!;
  }
}
