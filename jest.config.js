import { availableParallelism } from 'node:os';
// Jest loads the global set-up with Node's loader, not with its own.
import './scripts/typescript.js';

const junit = ['jest-junit', { outputDirectory: 'reports', uniqueOutputName: 'true', reportTestSuiteErrors: 'true' }];

export default {
  testEnvironment: 'node',
  testEnvironmentOptions: { customExportConditions: ['tongbo-source', 'node', 'node-addons'] },
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  // The other suites replace this with --testMatch.
  testMatch: ['<rootDir>/src/**/*.spec.ts', '<rootDir>/test/**/*.test.ts'],
  // Each worker waits for MySQL part of the time, so one more than there are cores keeps them busy.
  maxWorkers: Math.min(availableParallelism() + 1, 4),
  workerIdleMemoryLimit: '1GB',
  testTimeout: 60_000,
  transform: { '^.+\\.ts$': '@swc/jest' },
  globalSetup: '<rootDir>/test/support/global-setup.ts',
  globalTeardown: '<rootDir>/test/support/global-teardown.ts',
  reporters: process.env.CI ? ['default', junit] : ['default'],
};
