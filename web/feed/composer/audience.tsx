import { NativeSelect, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Visibility } from '../../../src/contracts/feed/posts.ts'
import { useUser } from '../../kit/session.ts'
import { useProfile } from '../people/queries.ts'
import { VISIBILITY_ICONS, visibilities } from '../visibility.ts'

interface AudienceSelectProps {
  value: Visibility
  disabled: boolean
  onChange(value: Visibility): void
}

export function AudienceSelect({ value, disabled, onChange }: AudienceSelectProps): ReactNode {
  const { t } = useTranslation('feed')
  const Picture = VISIBILITY_ICONS[value]
  return (
    <NativeSelect
      size="xs"
      radius="xl"
      aria-label={t('composer.audience')}
      leftSection={<Picture size={15} aria-hidden />}
      data={visibilities.map((each) => ({ value: each, label: t(`visibility.${each}`) }))}
      value={value}
      disabled={disabled}
      onChange={(event) => onChange(event.currentTarget.value as Visibility)}
    />
  )
}

/** "Followers" promises little while anyone may follow, so the author is told. */
export function AudienceHint({ value }: { value: Visibility }): ReactNode {
  const { t } = useTranslation('feed')
  const isOpen = useProfile(useUser().username).data?.approves_followers === false
  if (value !== 'followers' || !isOpen) return null
  return (
    <Text size="xs" c="dimmed">
      {t('composer.followersHint')}
    </Text>
  )
}
