import type { ReactNode } from 'react';
import { Brand } from './brand.js';

export function Frame(): ReactNode {
  return <Brand />;
}
