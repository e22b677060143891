import { loadingWith } from '../kit/i18n.ts'

export const withTexts = loadingWith('links', {
  en: async () => (await import('./locales/pages-en.ts')).parts,
  ja: async () => (await import('./locales/pages-ja.ts')).parts,
})
