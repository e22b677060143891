import { IconLink } from '@tabler/icons-react'
import type { WebModule } from '../kit/web-module.ts'

export const links = {
  name: 'links',
  icon: IconLink,
  routes: [],
  nav: [],
  locales: {
    en: async () => (await import('./locales/en.ts')).en,
    ja: async () => (await import('./locales/ja.ts')).ja,
  },
} satisfies WebModule<'links'>
