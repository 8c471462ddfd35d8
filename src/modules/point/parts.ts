/** So much of one lot. */
export interface Part {
  lotId: string;
  amount: number;
}

/** Takes up to `amount` from the front of `parts`. Both halves keep their order, and hold no empty part. */
export function splitParts(parts: readonly Part[], amount: number): { taken: Part[]; left: Part[] } {
  const taken: Part[] = [];
  const left: Part[] = [];
  let wanted = amount;
  for (const { lotId, amount: whole } of parts) {
    const piece = Math.min(whole, wanted);
    wanted -= piece;
    if (piece > 0) taken.push({ lotId, amount: piece });
    if (piece < whole) left.push({ lotId, amount: whole - piece });
  }
  return { taken, left };
}

export function totalOf(parts: readonly Part[]): number {
  return parts.reduce((total, part) => total + part.amount, 0);
}
