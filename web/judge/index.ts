import { IconCode } from '@tabler/icons-react'
import type { WebModule } from '../kit/web-module.ts'

export const judge = {
  name: 'judge',
  icon: IconCode,
  routes: [],
  nav: [],
  locales: {
    en: async () => (await import('./locales/en.ts')).en,
    ja: async () => (await import('./locales/ja.ts')).ja,
  },
} satisfies WebModule<'judge'>
