import { Module } from '@nestjs/common';
import { AccessModule } from './access/access.module.js';
import { ConsoleController } from './console/console.controller.js';

@Module({ imports: [AccessModule], controllers: [ConsoleController] })
export class AdminModule {}
