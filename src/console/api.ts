import { QueryClient, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { components, paths } from '../client/generated/api.js';
import { t } from './language.js';
import { say } from './say.js';

const BASE = '/api/v1/admin';
const REFRESH_MS = 15_000;

export type Schemas = components['schemas'];

/** Every operator route of the OpenAPI document, under a name such as `POST /approvals/{id}/approve`. */
type Operations = {
  [
    Entry in {
      [Path in keyof paths]: {
        [Method in Exclude<keyof paths[Path], 'parameters'>]: Path extends `${typeof BASE}${infer Rest}`
          ? paths[Path][Method] extends object
            ? [`${Uppercase<Method & string>} ${Rest}`, paths[Path][Method]]
            : never
          : never;
      }[Exclude<keyof paths[Path], 'parameters'>];
    }[keyof paths] as NonNullable<Entry>[0]
  ]: NonNullable<Entry>[1];
};

export type Route = keyof Operations;
export type Reading = Extract<Route, `GET ${string}`>;
type Json<T> = T extends { content: { 'application/json': infer Value } } ? Value : never;
type Responses<R extends Route> = Operations[R]['responses'];

export type Result<R extends Route> = Json<Responses<R>[keyof Responses<R>]>;
export type Input<R extends Route> = {
  path?: Operations[R]['parameters']['path'];
  query?: Operations[R]['parameters']['query'];
  body?: Json<Operations[R]['requestBody']> | File;
  /** For the audit log, where the body has no place for it. */
  reason?: string;
};

/** A refusal by the server, or its silence. */
export class Failure extends Error {
  constructor(readonly problem: Partial<Schemas['Problem']>) {
    super(say(problem.detail));
  }
}

export const cache = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
});

export const SESSION_KEY = ['session'];

/** Null signs out. What one operator has read is never shown to the next. */
export function setSession(session: Schemas['Session'] | null): void {
  cache.setQueryData(SESSION_KEY, session);
  cache.removeQueries({ queryKey: ['read'] });
}

export function urlOf<R extends Route>(route: R, { path, query }: Input<R> = {}): string {
  const params = path as Record<string, string>;
  const filled = route.split(' ')[1]!.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(params[name]!));
  const given = Object.entries<unknown>(query ?? {}).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given as [string, string][]).toString();
  return BASE + filled + (search && `?${search}`);
}

export async function call<R extends Route>(route: R, input: Input<R> = {}): Promise<Result<R>> {
  const { body, reason } = input;
  const method = route.split(' ')[0];
  const headers = new Headers({ 'x-csrf-token': cache.getQueryData<Schemas['Session']>(SESSION_KEY)?.csrfToken ?? '' });
  if (body) headers.set('content-type', body instanceof File ? 'application/octet-stream' : 'application/json');
  if (reason) headers.set('audit-reason', encodeURIComponent(reason));

  const request = { method, headers, body: body instanceof File ? body : JSON.stringify(body) };
  const [response, answer] = await exchange(urlOf(route, input), request).catch(() => {
    throw new Failure({ detail: method === 'GET' ? UNREACHABLE : OUTCOME_UNKNOWN });
  });
  if (response.ok) return answer as Result<R>;
  const problem = answer as Schemas['Problem'];
  if (problem.code === 'UNAUTHENTICATED') setSession(null);
  if (problem.code === 'SECOND_FACTOR_REQUIRED') void cache.invalidateQueries({ queryKey: SESSION_KEY });
  throw new Failure(problem);
}

/** Rejects as well when a proxy answers in the server's place, since that is not JSON. */
async function exchange(url: string, request: RequestInit): Promise<[Response, unknown]> {
  const response = await fetch(url, request);
  return [response, response.status === 204 ? null : await response.json()];
}

const UNREACHABLE = t('The server cannot be reached.', '서버에 연결할 수 없습니다.');
const OUTCOME_UNKNOWN = t(
  'The server did not answer. This may have gone through: check before you try again.',
  '서버가 응답하지 않았습니다. 이미 처리되었을 수 있으니 확인한 뒤 다시 시도하세요.',
);

/** Keeps itself fresh while the tab is visible. */
export function useRead<R extends Reading>(route: R, input?: Input<R>): UseQueryResult<Result<R>> {
  return useQuery({
    queryKey: ['read', route, input],
    queryFn: () => call(route, input),
    refetchInterval: REFRESH_MS,
  });
}

export function refresh(): Promise<void> {
  return cache.invalidateQueries({ queryKey: ['read'] });
}
