import type { Type } from '@nestjs/common';
import type { ModuleSchema } from './platform/database/data-source.js';

/** Every module of the application, with what it keeps in MySQL. */
export const MODULES: { module: Type; schema?: ModuleSchema }[] = [];
