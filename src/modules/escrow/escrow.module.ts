import { Module } from '@nestjs/common';
import { Escrow } from './escrow.js';

@Module({ providers: [Escrow], exports: [Escrow] })
export class EscrowModule {}
