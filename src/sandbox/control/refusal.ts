/** The control API, or a page, was asked for something that cannot happen. */
export class ControlRefusal extends Error {
  constructor(
    message: string,
    readonly statusCode: number = 409,
  ) {
    super(message);
  }
}
