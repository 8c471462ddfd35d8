import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { ClockCheck } from '../clock-check.js';
import { Database } from '../database/database.js';
import { ReadOnlyServer } from '../database/errors.js';
import { READ_ONLY } from '../database/primary.js';
import { column } from '../database/table.js';
import { Documented } from './route.js';

const health = z.object({ status: z.literal('ok') });
type Health = z.infer<typeof health>;

@ApiTags('Health')
@Controller('health')
export class HealthController {
  constructor(
    private readonly db: Database,
    private readonly clockCheck: ClockCheck,
  ) {}

  @Get('live')
  @Documented('The process is up', { 200: health })
  live(): Health {
    return { status: 'ok' };
  }

  @Get('ready')
  @Documented("MySQL answers and takes writes, and its clock agrees with this instance's", { 200: health })
  async ready(): Promise<Health> {
    const [server] = await this.db.query({ readOnly: column.bigint() }, `SELECT ${READ_ONLY} AS readOnly`);
    if (server?.readOnly !== 0) throw new ReadOnlyServer();
    await this.clockCheck.require();
    return { status: 'ok' };
  }
}
