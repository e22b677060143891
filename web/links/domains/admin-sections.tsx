import { Box, Button, Group, Modal, Text } from '@mantine/core'
import { IconWorldSearch } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { DefaultDomain, Domain } from '../../../src/contracts/links/domains.ts'
import { useAddressSearch } from '../../kit/address-state.ts'
import { api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import { ProfileLink } from '../../kit/profile-link.tsx'
import classes from '../../kit/rows.module.css'
import { SearchInput } from '../../kit/search-input.tsx'
import { Section } from '../../kit/section.tsx'
import { EmptyState, QueryState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { RemoveButton, StateBadge } from './domain-parts.tsx'
import { DomainFallbacks, FallbackForm } from './fallback-form.tsx'
import { DOMAINS_KEY, useAction } from './use-domains.ts'

const DEFAULT_PATH = '/admin/link-domains/default'

function DomainRow({ domain }: { domain: Domain }): ReactNode {
  const { t } = useTranslation(['links', 'shell'])
  const [isEditing, setEditing] = useState(false)
  const { id, host, display_host, is_verified, owner } = domain
  const step = is_verified ? 'withdraw' : 'approve'
  const toggle = useAction(async () => {
    const question = {
      title: t(`allDomains.${step}.title`, { host }),
      message: t(`allDomains.${step}.message`, { name: owner.username }),
      action: t(`allDomains.${step}.action`),
      isDestructive: is_verified,
    }
    if (!(await askToConfirm(question))) return
    await api.patch(apiPath`/admin/link-domains/${id}`, { is_verified: !is_verified })
    return t(`allDomains.${step}.done`, { host })
  })
  return (
    <li className={classes.row}>
      <Box flex="1 1 260px" miw={0} style={{ overflowWrap: 'anywhere' }}>
        <Group gap={6}>
          <Text fw={600} size="sm">
            {display_host === host ? host : `${display_host} (${host})`}
          </Text>
          <StateBadge domain={domain} />
        </Group>
        <Text size="xs" c="dimmed">
          <ProfileLink person={owner} /> · <Time value={domain.created_at} format="date" />
        </Text>
      </Box>
      <Group gap="xs">
        <Button variant="default" size="xs" onClick={() => toggle.mutate()}>
          {t(`allDomains.${step}.action`)}
        </Button>
        <Button variant="default" size="xs" onClick={() => setEditing(true)}>
          {t('shell:edit')}
        </Button>
        <RemoveButton domain={domain} />
      </Group>
      {isEditing && (
        <Modal opened onClose={() => setEditing(false)} title={display_host}>
          <DomainFallbacks domain={domain} />
        </Modal>
      )}
    </li>
  )
}

export function AllDomains(): ReactNode {
  const { t } = useTranslation('links')
  const { text, setText, q } = useAddressSearch()
  const list = usePagedList<Domain>(DOMAINS_KEY, '/admin/link-domains', { query: { q } })
  return (
    <Section title={t('allDomains.title')} description={t('allDomains.hint')}>
      <SearchInput label={t('allDomains.search')} maw={360} mb="md" value={text} onChange={setText} />
      <ListState
        list={list}
        empty={
          <EmptyState icon={IconWorldSearch} title={t('allDomains.none')} description={t('allDomains.noneHint')} />
        }
      >
        {(domains) => (
          <ul className={classes.rows}>
            {domains.map((domain) => (
              <DomainRow key={domain.id} domain={domain} />
            ))}
          </ul>
        )}
      </ListState>
    </Section>
  )
}

export function DefaultFallback(): ReactNode {
  const { t } = useTranslation('links')
  const query = useQuery({ queryKey: [...DOMAINS_KEY, 'default'], queryFn: () => api.get<DefaultDomain>(DEFAULT_PATH) })
  return (
    <Section title={t('allDomains.defaultTitle')} description={t('allDomains.defaultHint')}>
      <QueryState query={query}>
        {(current) => <FallbackForm current={current} save={(change) => api.put(DEFAULT_PATH, change)} />}
      </QueryState>
    </Section>
  )
}
