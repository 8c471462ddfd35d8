import { randomBytes } from 'node:crypto';
import { THROWAWAY_FLAGS } from '../../src/cli/launcher/index.js';

// Loading testcontainers takes a second, which a run on configured URLs need not pay.
const testcontainers = () => import('testcontainers');

export async function dockerAnswers(): Promise<boolean> {
  const { getContainerRuntimeClient } = await testcontainers();
  return getContainerRuntimeClient().then(
    () => true,
    () => false,
  );
}

export async function startMysqlContainer(): Promise<string> {
  const { GenericContainer, Wait } = await testcontainers();
  const password = randomBytes(16).toString('hex');
  const container = await new GenericContainer('mysql:8.4')
    .withEnvironment({ MYSQL_ROOT_PASSWORD: password })
    .withCommand([...THROWAWAY_FLAGS])
    .withExposedPorts(3306)
    // The image first runs a temporary server, which says the same with port 0.
    .withWaitStrategy(Wait.forLogMessage(/ready for connections.*port: 3306\b/))
    .withStartupTimeout(180_000)
    .start();
  return `mysql://root:${password}@${container.getHost()}:${container.getMappedPort(3306)}`;
}

export async function startRedisContainer(): Promise<string> {
  const { GenericContainer, Wait } = await testcontainers();
  const password = randomBytes(16).toString('hex');
  const container = await new GenericContainer('redis:8')
    .withCommand(['redis-server', '--requirepass', password])
    .withExposedPorts(6379)
    .withWaitStrategy(Wait.forLogMessage('Ready to accept connections'))
    .start();
  return `redis://:${password}@${container.getHost()}:${container.getMappedPort(6379)}`;
}
