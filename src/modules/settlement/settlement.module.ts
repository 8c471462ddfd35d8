import { Module } from '@nestjs/common';
import { PutSellerHandler } from './seller-records.js';
import { SellersController } from './sellers.controller.js';
import { Sellers } from './sellers.js';

@Module({ controllers: [SellersController], providers: [Sellers, PutSellerHandler], exports: [Sellers] })
export class SettlementModule {}
