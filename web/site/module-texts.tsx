import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { addLocales, findText } from '../kit/i18n.ts'
import { QueryState } from '../kit/states.tsx'
import { useModules } from '../kit/web-module.ts'

/** The text of a name such as `links.spike`, from that module's `siteTexts`. Without one, the name itself. */
export function wordingOf(group: 'notices' | 'reported' | 'audited', name: string, values: object = {}): string {
  const [module = '', key] = name.split('.')
  return findText(`${group}.${key}`, values, module) ?? name
}

/** Shows its children once `wordingOf` has the texts of the modules that are on. */
export function WithModuleTexts({ children }: { children: () => ReactNode }): ReactNode {
  const texts = useModules().flatMap(({ name, siteTexts }) => (siteTexts ? [[name, siteTexts] as const] : []))
  const query = useQuery({
    queryKey: ['site-texts'],
    queryFn: () => addLocales(Object.fromEntries(texts)).then(() => true),
    staleTime: Number.POSITIVE_INFINITY,
  })
  return <QueryState query={query}>{children}</QueryState>
}
