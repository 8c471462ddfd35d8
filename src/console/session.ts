import { createContext, use } from 'react';
import type { Route, Schemas } from './api.js';

/** The server writes into the page whether it has an OpenID Connect provider. */
export const SINGLE_SIGN_ON = document.querySelector('meta[name="single-sign-on"][content="true"]') !== null;

export const SessionContext = createContext<Schemas['Session'] | null>(null);

export function useSession(): Schemas['Session'] & { may: (route: Route) => boolean } {
  const session = use(SessionContext)!;
  return { ...session, may: (route) => session.allowedRoutes.includes(route) };
}
