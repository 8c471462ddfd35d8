import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { AnyBuyerGuard } from './any-buyer-guard.js';
import { Customers } from './customers.js';
import { OrderErasure } from './erasure.js';
import { Orders } from './orders.js';
import { AdjustStockHandler, GetStockHandler, ListAdjustmentsHandler, PutStockHandler } from './stock-levels.js';
import { StockController } from './stock.controller.js';
import { Stock } from './stock.js';

@Module({
  controllers: [StockController],
  providers: [
    Orders,
    OrderErasure,
    Customers,
    Stock,
    GetStockHandler,
    PutStockHandler,
    AdjustStockHandler,
    ListAdjustmentsHandler,
    { provide: APP_GUARD, useClass: AnyBuyerGuard },
  ],
  exports: [Orders, OrderErasure, Customers, Stock],
})
export class OrderModule {}
