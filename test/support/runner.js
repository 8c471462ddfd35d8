// Jest loads every module anew for each test file, in a sandbox. For the server that costs more than many a file's
// stories do, and they then run on cold code. This leaves the running of tests to Jest, and the loading to Node.
import '../../scripts/typescript.js';
import { registerHooks, setSourceMapsSupport } from 'node:module';
import { pathToFileURL } from 'node:url';
import circus from 'jest-circus/runner';
import { z } from 'zod';
import { adopt } from './jest-globals.js';

const GLOBALS = new URL('jest-globals.js', import.meta.url).href;

setSourceMapsSupport(true);
registerHooks({
  resolve: (specifier, context, next) => next(specifier === '@jest/globals' ? GLOBALS : specifier, context),
});

export default function runFile(globalConfig, config, environment, runtime, ...rest) {
  runtime.unstable_shouldLoadAsEsm = () => true;
  runtime.unstable_importModule = (path) => {
    adopt(runtime.requireModuleOrMock(path, '@jest/globals'));
    return import(pathToFileURL(path).href);
  };
  // Jest has just put in its own, which knows no source map of ours.
  Error.prepareStackTrace = undefined;
  // A server that an earlier file started has left its wording there.
  z.config({ customError: undefined });
  return circus.default(globalConfig, config, environment, runtime, ...rest);
}
