// What `npm run lint:unused` starts from. Knip finds the files that package.json and the tools' configurations name.
export default {
  entry: [
    // The test suites that are chosen with --testMatch.
    'test/browser/*.browser.ts',
    'test/*/*.process.ts',
    'test/project/*.package.ts',
    'test/contract/*.contract.ts',
    'chaos/**/*.chaos.ts',
    // The simulator starts it as a process.
    'simulator/worker.ts',
    // A test loads every description, also of a table that only hand-written SQL uses.
    'src/**/tables.ts',
    // The server starts it as a process for each export file.
    'src/modules/reconciliation/files/reader-process.ts',
    // It is run in a checkout of the release.
    'test/project/released/write.ts',
    // Scripts for the buyer's browser, which the server reads as text.
    'src/**/assets/*.js',
    // The benchmark starts the first as a process, and .ci/run the second.
    'test/bench/floor/{alone,sharing}.ts',
    'scripts/count-tests.js',
  ],
  ignore: ['src/client/generated/**'],
  // A type that an exported signature uses may be exported with it.
  ignoreExportsUsedInFile: { interface: true, type: true },
  // jest.config.js names the first only under CI, and scripts/typescript.js requires the second only when it compiles.
  ignoreDependencies: ['jest-junit', '@swc/core'],
  ignoreBinaries: ['promtool', 'openssl'],
};
