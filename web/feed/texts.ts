import { type Locales, loadingWith } from '../kit/i18n.ts'

export const pageTexts: Locales = {
  en: async () => (await import('./locales/pages-en.ts')).parts,
  ja: async () => (await import('./locales/pages-ja.ts')).parts,
}

export const withTexts = loadingWith('feed', pageTexts)
