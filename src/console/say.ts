import { toKorean } from './korean/translate.js';
import { language } from './language.js';
import { term, type Term } from './terms.js';

/** A message of the server, in the reader's language. Never pass what a person wrote. */
export function say<Absent extends null | undefined = never>(message: string | Absent): string | Absent {
  return typeof message === 'string' && language === 'ko' ? toKorean(message, nameOf) : message;
}

/** A sentence may write a code in lower case. */
function nameOf(word: string): string {
  const spellings = [word, word.toUpperCase().replaceAll('-', '_')] as Term[];
  return spellings.map((code) => term(code)).find((name) => !spellings.includes(name as Term)) ?? word;
}
