import { Anchor, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Link } from '../../../src/contracts/links/links.ts'
import type { ScreeningInfo, TakeDown } from '../../../src/contracts/links/safety.ts'
import { api, apiPath } from '../../kit/api.ts'
import classes from './safety.module.css'

/** Google's terms ask for this link wherever its verdict is shown. */
function Advisory(): ReactNode {
  const { t } = useTranslation('links')
  return (
    <Anchor
      href="https://developers.google.com/safe-browsing/v4/advisory"
      target="_blank"
      rel="noreferrer"
      underline="always"
      inherit
    >
      {t('safety.advisory')}
    </Anchor>
  )
}

export function TakeDownText({ cause, reason }: TakeDown): ReactNode {
  const { t } = useTranslation('links')
  return (
    <Text size="sm" c="red" mt={4} className={classes.text}>
      {t(`safety.causes.${cause}`, { reason })} {!['admin', 'blocked', 'loop'].includes(cause) && <Advisory />}
    </Text>
  )
}

/** Tells the owner of a link that is down why it is. */
export function TakeDownNote({ link: { short_key, domain } }: { link: Link }): ReactNode {
  const { data } = useQuery({
    queryKey: ['link-take-down', domain, short_key],
    queryFn: () => api.get<TakeDown>(apiPath`/links/${short_key}/take-down`, { query: { domain } }),
  })
  return data && <TakeDownText {...data} />
}

/** Google's terms ask that people know of the check, and of its limits, before they use it. */
export function ScreeningNote(): ReactNode {
  const { t } = useTranslation('links')
  const { data } = useQuery({
    queryKey: ['link-screening'],
    queryFn: () => api.get<ScreeningInfo>('/link-screening'),
    staleTime: Number.POSITIVE_INFINITY,
  })
  if (!data?.uses_safe_browsing) return null
  return (
    <Text size="xs" c="dimmed">
      {t('safety.screened')} <Advisory />
    </Text>
  )
}
