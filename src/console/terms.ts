export const KOREAN_REFUSALS: Record<string, string> = {};
export type Term = string;
export function term(value: Term): string {
  return value;
}
