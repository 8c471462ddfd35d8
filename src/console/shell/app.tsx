import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Router } from 'wouter';
import { call, Failure, SESSION_KEY } from '../api.js';
import { SessionContext } from '../session.js';
import { Loaded } from '../ui/states.js';
import { Frame } from './frame.js';
import { SecondStep } from './second-step.js';
import { SignIn } from './sign-in.js';

/** Signing in leaves the URL alone, so a link to an order still leads there. */
export function App(): ReactNode {
  const read = useQuery({
    queryKey: SESSION_KEY,
    queryFn: () =>
      call('GET /session').catch((error: unknown) => {
        if (error instanceof Failure && error.problem.status === 401) return null;
        throw error;
      }),
  });
  if (read.data === undefined) return <Loaded read={read}>{() => null}</Loaded>;
  if (read.data === null) return <SignIn />;
  return (
    <SessionContext value={read.data}>
      <SecondStep>
        <Router base="/admin">
          <Frame />
        </Router>
      </SecondStep>
    </SessionContext>
  );
}
