import { Card, Checkbox, NativeSelect, SimpleGrid, TextInput } from '@mantine/core'
import { IconHistory } from '@tabler/icons-react'
import i18next from 'i18next'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { AuditEntry } from '../../src/contracts/audit.ts'
import { useAddressSearch, useAddressState } from '../kit/address-state.ts'
import { findText } from '../kit/i18n.ts'
import { Page } from '../kit/page.tsx'
import { ListState, usePagedList } from '../kit/paged-list.tsx'
import { SearchInput } from '../kit/search-input.tsx'
import { useSite } from '../kit/site.ts'
import { EmptyState } from '../kit/states.tsx'
import { AuditEntries } from './audit-entries.tsx'
import { WithModuleTexts } from './module-texts.tsx'

/** When the day begins in the reader's zone, or the one so many days later. Nothing while a year is half typed. */
function startOfDay(day: string, daysLater = 0): string | undefined {
  const date = new Date(`${day}T00:00`)
  date.setDate(date.getDate() + daysLater)
  const time: string | null = date.toJSON()
  return time && /^2[01]/.test(time) ? time : undefined
}

/** Its value is a module or one action. */
function DeedSelect({ value, onChange }: { value: string; onChange(value: string): void }): ReactNode {
  const { t, i18n } = useTranslation('site')
  const groups = ['site', ...useSite().modules].map((module) => {
    const group = module === 'site' ? t('log.site') : (findText('name', {}, module) ?? module)
    const deeds = Object.entries<string>(i18next.getResource(i18n.language, module, 'audited') ?? {})
      .map(([key, label]) => ({ value: `${module}.${key}`, label }))
      .sort((a, b) => a.label.localeCompare(b.label, i18n.language))
    return { group, items: [{ value: module, label: t('log.allOf', { group }) }, ...deeds] }
  })
  return (
    <NativeSelect
      label={t('log.deed')}
      data={[{ value: '', label: t('log.anyDeed') }, ...groups]}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  )
}

function Log(): ReactNode {
  const { t } = useTranslation('site')
  const search = useAddressSearch()
  const actor = useAddressSearch('actor')
  const [deed, setDeed] = useAddressState('deed')
  const [from, setFrom] = useAddressState('from')
  const [to, setTo] = useAddressState('to')
  const [automatic, setAutomatic] = useAddressState('automatic')
  const query = {
    q: search.q || undefined,
    ...(automatic ? { automatic: true } : { actor: actor.q || undefined }),
    [deed.includes('.') ? 'action' : 'module']: deed || undefined,
    from: startOfDay(from),
    to: startOfDay(to, 1),
  }
  const list = usePagedList<AuditEntry>(['audit'], '/admin/audit', { query, staleTime: 0 })
  const none = Object.values(query).some(Boolean) ? 'noMatch' : 'none'
  const empty = <EmptyState icon={IconHistory} title={t(`log.${none}`)} description={t(`log.${none}Hint`)} />
  return (
    <>
      <SearchInput label={t('log.search')} value={search.text} onChange={search.setText} />
      <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="sm" my="sm">
        <DeedSelect value={deed} onChange={setDeed} />
        <TextInput
          label={t('log.actor')}
          placeholder={t('log.username')}
          maxLength={100}
          disabled={Boolean(automatic)}
          value={actor.text}
          onChange={(event) => actor.setText(event.currentTarget.value)}
        />
        <TextInput
          type="date"
          label={t('log.from')}
          defaultValue={from}
          onChange={(event) => setFrom(event.currentTarget.value)}
        />
        <TextInput
          type="date"
          label={t('log.to')}
          defaultValue={to}
          onChange={(event) => setTo(event.currentTarget.value)}
        />
      </SimpleGrid>
      <Checkbox
        mb="md"
        label={t('log.onlyAutomatic')}
        checked={Boolean(automatic)}
        onChange={(event) => setAutomatic(event.currentTarget.checked ? 'yes' : '')}
      />
      <ListState list={list} empty={empty}>
        {(entries) => <AuditEntries entries={entries} />}
      </ListState>
    </>
  )
}

export function AuditPage(): ReactNode {
  const { t } = useTranslation(['site', 'shell'])
  return (
    <Page title={t('shell:audit')} description={t('log.description')}>
      <Card>
        <WithModuleTexts>{() => <Log />}</WithModuleTexts>
      </Card>
    </Page>
  )
}
