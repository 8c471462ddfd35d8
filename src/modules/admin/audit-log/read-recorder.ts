import {
  Injectable,
  StreamableFile,
  type CallHandler,
  type ExecutionContext,
  type NestInterceptor,
} from '@nestjs/common';
import { concatMap, type Observable } from 'rxjs';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import { RECORDED, type Operator, type OperatorRequest, type Recording } from '../../../platform/http/operator.js';
import { bearerToken } from '../../../platform/http/store-guard.js';
import { RequestRecorder } from './request-recorder.js';

/** The console reads an open page again every few seconds. That is one look, and gets one entry in this time. */
const ONE_LOOK_MS = 10 * 60_000;

const withContact = z.object({ orderNo: z.string(), buyerId: z.string(), customer: z.object({}) });
const showsContact = z.union([withContact, z.object({ order: withContact }).transform(({ order }) => order)]);

/**
 * Logs the operators' reads that are marked `Recorded`, that answer with a file, or that show a buyer's contact. The entry
 * is written before the answer leaves, so if it cannot be written, nothing is shown. Other requests are in the log already.
 */
@Injectable()
export class ReadRecorder implements NestInterceptor {
  /** When each look ends, by operator and address, soonest first. */
  private readonly looks = new Map<string, number>();

  constructor(
    private readonly recorder: RequestRecorder,
    private readonly clock: Clock,
  ) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> | Promise<Observable<unknown>> {
    const request = context.switchToHttp().getRequest<OperatorRequest>();
    const { operator } = request;
    if (!operator) return next.handle();
    const recording = Reflect.getMetadata(RECORDED, context.getHandler()) as Recording | undefined;
    if (recording && recording.except !== operator.role) {
      return this.recorder.begin(request, operator, { shown: recording.shown }).then(() => next.handle());
    }
    // HEAD runs a route as GET does, and so starts its work, but shows nothing of the answer.
    if (request.method !== 'GET') return next.handle();
    // A list's download replaces the query as it turns the pages.
    const asked = request.query as object;
    // The answer decides, so that a new route which returns a file or an order cannot be forgotten.
    return next.handle().pipe(
      concatMap(async (answer: unknown) => {
        if (answer instanceof StreamableFile) await this.recorder.begin(request, operator, { ...asked, shown: 'FILE' });
        const order = showsContact.safeParse(answer).data;
        if (order) await this.noteContact(request, operator, order);
        return answer;
      }),
    );
  }

  private async noteContact(
    request: OperatorRequest,
    operator: Operator,
    order: z.output<typeof withContact>,
  ): Promise<void> {
    const now = this.clock.now().getTime();
    for (const [look, endsAt] of this.looks) {
      if (endsAt > now) break;
      this.looks.delete(look);
    }
    const look = bearerToken(request) ? null : `${operator.id} ${request.url}`;
    if (look && this.looks.has(look)) return;
    await this.recorder.begin(request, operator, { shown: 'CONTACT', orderNo: order.orderNo, buyerId: order.buyerId });
    if (look) this.looks.set(look, now + ONE_LOOK_MS);
  }
}
