import { loadingWith } from '../../kit/i18n.ts'

export const withSignInTexts = loadingWith('accounts', {
  en: async () => (await import('./locales/en.ts')).en,
  ja: async () => (await import('./locales/ja.ts')).ja,
})
