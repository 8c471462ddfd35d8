import { Module } from '@nestjs/common';
import { OrderModule } from '../order/index.js';
import { KafkaListener } from './kafka-listener.js';
import { MessageWriter } from './message-writer.js';
import { StoreWebhooks } from './store-webhooks.js';

@Module({ imports: [OrderModule], providers: [MessageWriter, KafkaListener, StoreWebhooks] })
export class NotificationModule {}
