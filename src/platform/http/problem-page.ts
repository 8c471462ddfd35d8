/** What a person sees when a link fails before any page's own code runs: it is malformed, unknown or used too often. */
import type { FastifyReply, FastifyRequest } from 'fastify';
import { html } from '../html.js';
import { keepPrivate, languageOf } from './pages.js';

const TEXTS = {
  ko: {
    broken: ['사용할 수 없는 링크예요', '주소가 잘못되었습니다. 받은 링크를 끝까지 복사했는지 확인해 주세요.'],
    busy: ['지금은 열 수 없어요', '1분쯤 뒤에 다시 시도해 주세요. 같은 일이 두 번 처리되지는 않습니다.'],
    tryAgain: '다시 시도',
  },
  en: {
    broken: ['This link does not work', 'The address is wrong. Check that you copied the whole link.'],
    busy: ['We cannot open this just now', 'Please try again in a minute. Nothing will be done twice.'],
    tryAgain: 'Try again',
  },
};

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; frame-ancestors 'none'";

/** A browser asks for HTML when it follows a link, and a page's script does not. The API always answers in JSON. */
export function isPageVisit({ method, url, headers }: FastifyRequest): boolean {
  return method === 'GET' && !url.startsWith('/api/') && (headers.accept?.includes('text/html') ?? false);
}

export function sendProblemPage(reply: FastifyReply, status: number): void {
  const mended = status === 404 && withoutTrailingSlash(reply.request.url);
  if (mended) return void keepPrivate(reply).redirect(mended, 303);

  const language = languageOf(reply.request);
  const passing = status === 429 || status >= 500;
  const [title, advice] = TEXTS[language][passing ? 'busy' : 'broken'];
  // An empty `href` repeats the request, with whatever a gateway put in its address.
  const page = html`<!doctype html>
    <html lang="${language}">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="color-scheme" content="light dark" />
        <title>${title}</title>
        <link rel="icon" href="data:," />
      </head>
      <body style="margin: 20vh 1.5rem; font: 1rem/1.6 system-ui, sans-serif; text-align: center; word-break: keep-all">
        <h1 style="font-size: 1.4rem">${title}</h1>
        <p>${advice}</p>
        ${passing && html`<a href="">${TEXTS[language].tryAgain}</a>`}
      </body>
    </html>`;
  void keepPrivate(reply)
    .code(status)
    .type('text/html; charset=utf-8')
    .header('content-security-policy', POLICY)
    .send(String(page));
}

/** Chat apps add a slash to links. The result is relative, so it stays on this site and under a proxy's path prefix. */
function withoutTrailingSlash(url: string): string | null {
  const [path = ''] = url.split('?', 1);
  const name = path.endsWith('/') && path.split('/').at(-2);
  return name ? `../${name}${url.slice(path.length)}` : null;
}
