import type { Type } from '@nestjs/common';
import type { ZodType } from 'zod';
import { messageSchema, NotificationModule } from './modules/notification/index.js';
import type { ModuleSchema } from './platform/database/data-source.js';

/** Every module of the application, with what it keeps in MySQL and what it sends out of the process. */
export const MODULES: { module: Type; schema?: ModuleSchema; message?: ZodType }[] = [
  { module: NotificationModule, message: messageSchema },
];
