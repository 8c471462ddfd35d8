import { createContext, use } from 'react';
import type { Route, Schemas } from './api.js';

export const SessionContext = createContext<Schemas['Session'] | null>(null);

export function useSession(): Schemas['Session'] & { may: (route: Route) => boolean } {
  const session = use(SessionContext)!;
  return { ...session, may: (route) => session.allowedRoutes.includes(route) };
}
