import { Injectable } from '@nestjs/common';
import { Registry } from 'prom-client';

/** This instance's Prometheus registry. Each module registers its own metrics here. */
@Injectable()
export class Metrics extends Registry {}
