import { type Locales, loadingWith } from '../../kit/i18n.ts'

export const peopleTexts: Locales = {
  en: async () => (await import('./locales/en.ts')).en,
  ja: async () => (await import('./locales/ja.ts')).ja,
}

export const withPeopleTexts = loadingWith('feed', peopleTexts)
