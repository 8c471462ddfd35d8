import { Module } from '@nestjs/common';
import { OrderModule } from '../order/index.js';
import { SubscriptionModule } from '../subscription/index.js';
import { EventsController } from './events.controller.js';
import { KafkaListener } from './kafka-listener.js';
import { MessageWriter } from './message-writer.js';
import { Courier } from './webhooks/courier.js';
import { DeliveryLog } from './webhooks/delivery-log.js';
import { WebhookEndpointsController } from './webhooks/endpoints.controller.js';
import { Endpoints } from './webhooks/endpoints.js';
import { Targets } from './webhooks/targets.js';
import { WebhookListeners } from './webhooks/webhook-listeners.js';

@Module({
  imports: [OrderModule, SubscriptionModule],
  controllers: [EventsController, WebhookEndpointsController],
  providers: [MessageWriter, KafkaListener, WebhookListeners, Courier, Targets, Endpoints, DeliveryLog],
})
export class NotificationModule {}
