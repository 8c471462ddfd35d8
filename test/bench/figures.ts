import { readFileSync } from 'node:fs';

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)] ?? NaN;
}

export const median = (values: number[]) => percentile(values, 0.5);

/** From /proc, so on Linux only. `VmHWM` is the peak and `VmRSS` the present. */
export function megabytes(pid: number, field: 'VmHWM' | 'VmRSS' = 'VmHWM'): number {
  return Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(new RegExp(`${field}:\\s+(\\d+)`))[1]) / 1024;
}

export function cpuSeconds(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  return (Number(user) + Number(system)) / 100;
}

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/** Prints one figure, with the target that it is held against, if it has one. */
export function report(name: string, value: number, target: { atLeast?: number; atMost?: number } = {}): void {
  const { atLeast = -Infinity, atMost = Infinity } = target;
  const wanted = 'atLeast' in target ? `at least ${atLeast}` : 'atMost' in target ? `at most ${atMost}` : '';
  const verdict = wanted && `${value >= atLeast && value <= atMost ? 'met' : 'MISSED'}: ${wanted}`;
  console.log(`${name.padEnd(58)}${String(Number(value.toPrecision(value < 1000 ? 3 : 8))).padStart(10)}  ${verdict}`);
}

/** Prints the median of the rounds' ratios between the rates of two sides, and then each round's. */
export function reportRatio(
  name: string,
  rounds: { rate: number }[][],
  side: number,
  base: number,
  target?: Parameters<typeof report>[2],
): void {
  const ratios = rounds.map((round) => round[side].rate / round[base].rate);
  report(name, median(ratios), target);
  console.log(`  by round: ${ratios.map((ratio) => ratio.toFixed(2)).join(' ')}`);
}
