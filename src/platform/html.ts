/** Markup that is safe to send. Text becomes this only by being escaped in `html`, or by being vouched for in `raw`. */
class Html {
  constructor(private readonly markup: string) {}

  toString(): string {
    return this.markup;
  }
}
export type { Html };

/** Booleans, null and undefined show nothing, so that a template can say `${condition && markup}`. */
type Content = Html | string | number | boolean | null | undefined | readonly Content[];

/** Escapes each value, so that it stays text between tags and in a quoted attribute. It does not check URLs. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.map((part, index) => part + render(values[index])).join(''));
}

/** For markup of our own, such as an inlined script. Never for anything that a user wrote. */
export function raw(markup: string): Html {
  return new Html(markup);
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

function render(content: Content): string {
  if (content instanceof Html) return content.toString();
  if (content === null || content === undefined || typeof content === 'boolean') return '';
  if (Array.isArray(content)) return content.map(render).join('');
  return String(content).replace(/[&<>"']/g, (sign) => ENTITIES[sign] ?? sign);
}
