import { Group, NativeSelect } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { LINK_STATUSES, LinkFilter } from '../../../../src/contracts/links/links.ts'
import { useAddressChoice, useAddressSearch, useAddressState } from '../../../kit/address-state.ts'
import { SearchInput } from '../../../kit/search-input.tsx'
import { useAllowance } from '../../domains/allowance.tsx'
import { useDomains, useTags } from '../queries.ts'

// Typed by the contract, whose value would bring Zod into the bundle.
const statuses: typeof LINK_STATUSES = ['active', 'scheduled', 'disabled', 'expired', 'exhausted', 'taken_down']

/** As the address has it. */
export function useFilter(): LinkFilter {
  const [q] = useAddressState('q')
  const [tag] = useAddressState('tag')
  const [status] = useAddressChoice('status', ['', ...statuses])
  const [domain] = useAddressState('domain')
  return { q, tag, status: status || undefined, domain }
}

interface FilterProps {
  name: 'tag' | 'status' | 'domain'
  choices: { value: string; label: string }[]
}

/** Nothing while there is nothing to choose. What the address names is always among the choices. */
function Filter({ name, choices }: FilterProps): ReactNode {
  const { t } = useTranslation('links')
  const [chosen, choose] = useAddressState(name)
  const data = chosen && !choices.some(({ value }) => value === chosen) ? [chosen, ...choices] : choices
  if (data.length === 0) return null
  return (
    <NativeSelect
      flex="1 1 130px"
      aria-label={t(`list.${name}.label`)}
      data={[{ value: '', label: t(`list.${name}.any`) }, ...data]}
      value={chosen}
      onChange={(event) => choose(event.currentTarget.value)}
    />
  )
}

export function Filters({ filter }: { filter: LinkFilter }): ReactNode {
  const { t } = useTranslation('links')
  const { text, setText } = useAddressSearch()
  const tags = useTags(filter.domain).items.map(({ name }) => ({ value: name, label: name }))
  const custom = useDomains().map(({ name, display_host }) => ({ value: name, label: display_host }))
  const standard = useAllowance().data?.default_domain
  return (
    <Group gap="xs">
      <SearchInput label={t('list.search')} maxLength={500} flex="4 1 260px" value={text} onChange={setText} />
      <Filter name="tag" choices={tags} />
      <Filter name="status" choices={statuses.map((value) => ({ value, label: t(`status.${value}`) }))} />
      <Filter
        name="domain"
        choices={standard && custom.length > 0 ? [{ value: standard, label: standard }, ...custom] : []}
      />
    </Group>
  )
}
