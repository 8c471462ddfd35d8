/** The work's result, or undefined if it takes longer. The work goes on, so it must handle its own errors. */
export async function waitAtMost<T>(waitMs: number, work: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  try {
    return await Promise.race([
      work,
      new Promise<undefined>((resolve) => (timer = setTimeout(resolve, waitMs, undefined))),
    ]);
  } finally {
    clearTimeout(timer);
  }
}
