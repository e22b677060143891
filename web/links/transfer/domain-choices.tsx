import { NativeSelect, SimpleGrid } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Domain } from '../../../src/contracts/links/domains.ts'
import type { DomainChoice } from '../../../src/contracts/links/transfer.ts'
import { usePagedList } from '../../kit/paged-list.tsx'
import { Section } from '../../kit/section.tsx'
import type { ChoicesProps } from './choices.ts'
import { IMPORTS_KEY } from './queries.ts'

export function DomainChoices({ preview, choices, errors, onChange }: ChoicesProps): ReactNode {
  const { t } = useTranslation('links')
  const own = usePagedList<Domain>(IMPORTS_KEY, '/link-domains', { query: { limit: 100 } }).items
  const option = (choice: DomainChoice, label: string): { value: string; label: string } => ({
    value: JSON.stringify(choice),
    label,
  })
  const options = [
    { value: '', label: t('transfer.domains.choose'), disabled: true },
    option({ action: 'register' }, t('transfer.domains.register')),
    option({ action: 'map' }, t('transfer.domains.default')),
    ...own
      .filter((domain) => domain.is_usable)
      .map(({ name, display_host: host }) => option({ action: 'map', to: name }, t('transfer.domains.map', { host }))),
    option({ action: 'skip' }, t('transfer.domains.skip')),
  ]
  return (
    <Section title={t('transfer.domains.title')} description={t('transfer.domains.description')}>
      <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }}>
        {preview.unknown_domains.map(({ host, rows }) => (
          <NativeSelect
            key={host}
            label={host}
            description={t('transfer.links', { count: rows })}
            data={options}
            value={JSON.stringify(choices.domains[host]) ?? ''}
            error={errors[`domains.${host}`]}
            onChange={(event) => onChange({ domains: { ...choices.domains, [host]: JSON.parse(event.target.value) } })}
          />
        ))}
      </SimpleGrid>
    </Section>
  )
}
