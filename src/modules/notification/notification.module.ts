import { Module } from '@nestjs/common';
import { KafkaListener } from './kafka-listener.js';
import { StoreWebhooks } from './store-webhooks.js';

@Module({ providers: [KafkaListener, StoreWebhooks] })
export class NotificationModule {}
