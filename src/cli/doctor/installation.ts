import type { INestApplicationContext } from '@nestjs/common';
import type { Check } from '../../platform/checks.js';
import type { Settings } from '../../platform/settings.js';

/** The application, wired but not started. Its database is connected once the check `database` has passed. */
export interface Installation {
  app: INestApplicationContext;
  settings: Settings;
}

export type InstallationCheck = Check<Installation>;
