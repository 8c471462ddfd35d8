import { Module } from '@nestjs/common';
import { Orders } from './orders.js';
import { GetStockHandler, PutStockHandler } from './stock-levels.js';
import { StockController } from './stock.controller.js';
import { Stock } from './stock.js';

@Module({
  controllers: [StockController],
  providers: [Orders, Stock, GetStockHandler, PutStockHandler],
  exports: [Orders, Stock],
})
export class OrderModule {}
