import { IconMessages } from '@tabler/icons-react'
import type { WebModule } from '../kit/web-module.ts'

export const feed = {
  name: 'feed',
  icon: IconMessages,
  routes: [],
  nav: [],
  locales: {
    en: async () => (await import('./locales/en.ts')).en,
    ja: async () => (await import('./locales/ja.ts')).ja,
  },
} satisfies WebModule<'feed'>
