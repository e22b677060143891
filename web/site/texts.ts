import { loadingWith } from '../kit/i18n.ts'

export const withTexts = loadingWith('site', {
  en: async () => (await import('./locales/en.ts')).en,
  ja: async () => (await import('./locales/ja.ts')).ja,
})
