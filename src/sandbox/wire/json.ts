/** Text that is not JSON stays text, which no request schema accepts. */
export function jsonOrText(text: unknown): unknown {
  if (typeof text !== 'string' || text === '') return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
