import { randomBytes } from 'node:crypto';
import type { Operators } from '../../modules/admin/index.js';
import type { DemoHome, DemoOperator } from './home.js';

/** Two admins, because some actions need a second person. */
export async function demoOperators(
  operators: Operators,
  home: DemoHome,
): Promise<Record<'demo' | 'approver', DemoOperator>> {
  return { demo: await operator(operators, home, 'demo'), approver: await operator(operators, home, 'approver') };
}

/** The folder and the database can each be replaced without the other, and then the credentials are made anew. */
async function operator(operators: Operators, home: DemoHome, name: string): Promise<DemoOperator> {
  const secrets = home.secrets();
  const kept = secrets.operators[name];
  const { id } = (await operators.find(name)) ?? (await operators.add(name, 'admin')).operator;
  if (kept?.id === id) return kept;

  const password = randomBytes(12).toString('base64url');
  await operators.setPassword(name, password);
  const made = { id, name, password, token: (await operators.issueToken(name, { label: 'demo.env' })).secret };
  home.saveSecrets({ ...secrets, operators: { ...secrets.operators, [name]: made } });
  return made;
}
