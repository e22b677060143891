import { useTranslation } from 'react-i18next'
import { findText } from '../kit/i18n.ts'
import { useModules } from '../kit/web-module.ts'

export const VERBS = ['read', 'write'] as const

export interface Area {
  id: string
  name: string
}

/** What a key can be limited to. A scope is `AREA:VERB`. */
export function useAreas(): Area[] {
  const { t } = useTranslation('accounts')
  return [
    ...useModules().map(({ name }) => ({ id: name, name: findText('name', {}, name) ?? name })),
    { id: 'accounts', name: t('keys.areas.accounts') },
    { id: 'site', name: t('keys.areas.site') },
  ]
}
