const STORAGE_KEY = 'tongbo.language';

export const language: 'en' | 'ko' = (localStorage.getItem(STORAGE_KEY) ?? navigator.language).startsWith('ko')
  ? 'ko'
  : 'en';

/** Every text stands beside its translation, so that neither can be missing, or be changed without the other. */
export function t(english: string, korean: string): string {
  return language === 'ko' ? korean : english;
}

/** Reloading lets `t` be a plain function, also in constants. The page's state is in its URL. */
export function switchLanguage(): void {
  localStorage.setItem(STORAGE_KEY, language === 'ko' ? 'en' : 'ko');
  location.reload();
}
