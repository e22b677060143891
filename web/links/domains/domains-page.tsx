import { Button, Group, Stack, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconWorld } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Domain } from '../../../src/contracts/links/domains.ts'
import { api } from '../../kit/api.ts'
import { ApiForm, required } from '../../kit/form.tsx'
import { Page } from '../../kit/page.tsx'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import { Section } from '../../kit/section.tsx'
import { useSession } from '../../kit/session.ts'
import { EmptyState } from '../../kit/states.tsx'
import { LinksNav } from '../links-nav.tsx'
import { AllDomains, DefaultFallback } from './admin-sections.tsx'
import { DomainCard } from './domain-card.tsx'
import { DOMAINS_KEY, useDone } from './use-domains.ts'

function AddDomain(): ReactNode {
  const { t } = useTranslation('links')
  const done = useDone()
  const form = useForm({ initialValues: { host: '' }, validate: { host: required } })

  async function add(values: { host: string }): Promise<void> {
    const { display_host: host } = await api.post<Domain>('/link-domains', values)
    form.reset()
    await done(t('domains.added', { host }))
  }

  return (
    <Section title={t('domains.addTitle')} description={t('domains.addHint')}>
      <ApiForm form={form} onSubmit={add} fieldOf={{ domain_taken: 'host' }}>
        <Group gap="xs" align="flex-start">
          <TextInput
            flex="1 1 180px"
            maw={420}
            aria-label={t('domains.host')}
            placeholder="go.example.org"
            inputMode="url"
            autoCapitalize="none"
            spellCheck={false}
            {...form.getInputProps('host')}
          />
          <Button type="submit" loading={form.submitting}>
            {t('domains.add')}
          </Button>
        </Group>
      </ApiForm>
    </Section>
  )
}

export function DomainsPage(): ReactNode {
  const { t } = useTranslation('links')
  const isAdmin = useSession().can('admin')
  const list = usePagedList<Domain>(DOMAINS_KEY, '/link-domains')
  return (
    <Page title={t('places.domains')} description={t('domains.about')} tabs={<LinksNav />}>
      <AddDomain />
      <ListState
        list={list}
        empty={<EmptyState icon={IconWorld} title={t('domains.none')} description={t('domains.noneHint')} />}
      >
        {(domains) => (
          <Stack gap="lg">
            {domains.map((domain) => (
              <DomainCard key={domain.id} domain={domain} />
            ))}
          </Stack>
        )}
      </ListState>
      {isAdmin && <AllDomains />}
      {isAdmin && <DefaultFallback />}
    </Page>
  )
}
