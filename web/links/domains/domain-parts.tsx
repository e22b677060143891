import { Badge, Button } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Domain } from '../../../src/contracts/links/domains.ts'
import { ApiError, api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { useAction } from './use-domains.ts'

export function StateBadge({ domain }: { domain: Domain }): ReactNode {
  const { t } = useTranslation('links')
  return (
    <Badge color={domain.is_verified ? 'green' : 'gray'} flex="none">
      {t(domain.is_verified ? 'domains.verified' : 'domains.unverified')}
    </Badge>
  )
}

/** Asks a second time if the domain has links. */
export function RemoveButton({ domain: { id, display_host: host } }: { domain: Domain }): ReactNode {
  const { t } = useTranslation('links')
  const path = apiPath`/link-domains/${id}`
  const title = t('domains.removeTitle', { host })
  const remove = useAction(async () => {
    if (!(await askToConfirm({ title, message: t('domains.removeMessage'), action: t('domains.remove') }))) return
    try {
      await api.delete(path)
    } catch (error) {
      if (!(error instanceof ApiError && error.code === 'domain_in_use')) throw error
      if (!(await askToConfirm({ title, message: t('domains.hasLinks'), action: t('domains.removeWithLinks') }))) return
      await api.delete(path, { query: { with_links: 'true' } })
    }
    return t('domains.removed', { host })
  })
  return (
    <Button variant="default" size="xs" onClick={() => remove.mutate()}>
      {t('domains.remove')}
    </Button>
  )
}
