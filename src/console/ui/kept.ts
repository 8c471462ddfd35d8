import { navigate, useHistoryState } from 'wouter/use-browser-location';

type Kept = Record<string, unknown> | null;

/**
 * State that belongs to this entry of the browser's history, such as the page of a list or an open sheet. Back and a
 * reload find it as it was left, and a link starts without it. Undefined forgets it.
 */
export function useKept<Value>(key: string): [Value | undefined, (value: Value | undefined) => void] {
  const kept = useHistoryState<Kept>();
  const keep = (value: Value | undefined): void =>
    navigate(location.href, { replace: true, state: { ...(history.state as Kept), [key]: value } });
  return [kept?.[key] as Value | undefined, keep];
}
