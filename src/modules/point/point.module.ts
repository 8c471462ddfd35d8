import { Module } from '@nestjs/common';
import { Accounts } from './accounts.js';
import { BuyerLock } from './buyer-lock.js';
import { Expiry } from './expiry.js';
import { GrantPointsHandler } from './grant-points.js';
import { PointAdminController, PointController } from './point.controller.js';
import { GetBalancesHandler, ListChangesHandler } from './queries.js';
import { StoredValue } from './stored-value.js';

@Module({
  controllers: [PointController, PointAdminController],
  providers: [Accounts, BuyerLock, Expiry, StoredValue, GrantPointsHandler, GetBalancesHandler, ListChangesHandler],
  exports: [BuyerLock, StoredValue],
})
export class PointModule {}
