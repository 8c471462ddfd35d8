import { availableParallelism } from 'node:os';
// The global set-up is loaded as the tests are.
import './test/support/runner.js';

const junit = ['jest-junit', { outputDirectory: 'reports', uniqueOutputName: 'true', reportTestSuiteErrors: 'true' }];

export default {
  testRunner: '<rootDir>/test/support/runner.js',
  transform: {},
  // The other suites replace this with --testMatch.
  testMatch: ['<rootDir>/src/**/*.spec.ts', '<rootDir>/test/**/*.test.ts'],
  // Each worker waits for MySQL part of the time, so one more than there are cores keeps them busy.
  maxWorkers: Math.min(availableParallelism() + 1, 4),
  workerIdleMemoryLimit: '1GB',
  testTimeout: 60_000,
  globalSetup: '<rootDir>/test/support/global-setup.ts',
  globalTeardown: '<rootDir>/test/support/global-teardown.ts',
  reporters: process.env.CI ? ['default', junit] : ['default'],
};
