import { availableParallelism } from 'node:os';
// Jest loads the global set-up with Node's loader, not with its own.
import './scripts/typescript.js';

const junit = ['jest-junit', { outputDirectory: 'reports', uniqueOutputName: 'true', reportTestSuiteErrors: 'true' }];

export default {
  testEnvironment: 'node',
  testEnvironmentOptions: { customExportConditions: ['tongbo-source', 'node', 'node-addons'] },
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  // The browser and chaos suites replace this with --testMatch.
  testMatch: ['<rootDir>/src/**/*.spec.ts', '<rootDir>/test/**/*.test.ts'],
  // Each worker waits for MySQL much of the time, so on two cores both are worth using.
  maxWorkers: Math.min(availableParallelism(), 4),
  workerIdleMemoryLimit: '1GB',
  testTimeout: 60_000,
  transform: { '^.+\\.ts$': '@swc/jest' },
  globalSetup: '<rootDir>/test/support/global-setup.ts',
  globalTeardown: '<rootDir>/test/support/global-teardown.ts',
  reporters: process.env.CI ? ['default', junit] : ['default'],
};
