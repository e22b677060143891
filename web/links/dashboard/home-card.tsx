import { Box, Group, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { CopyButton } from '../../kit/copy-button.tsx'
import { ErrorState, LoadingState } from '../../kit/states.tsx'
import { readableUrl, shareableUrl, shortName } from '../addresses.ts'
import { useLinks } from './queries.ts'

const SHOWN_LINKS = 4

export function HomeCard(): ReactNode {
  const { t } = useTranslation('links')
  const { items, query } = useLinks({ limit: SHOWN_LINKS })
  if (!query.data) return query.error ? <ErrorState error={query.error} onRetry={query.refetch} /> : <LoadingState />
  if (items.length === 0) {
    return (
      <Text size="sm" c="dimmed">
        {t('tagline')}
      </Text>
    )
  }
  return (
    <Stack component="ul" gap="xs" m={0} p={0}>
      {items.map((link) => (
        <Group component="li" key={link.short_url} gap="xs" wrap="nowrap">
          <Box flex={1} miw={0}>
            <Text size="sm" fw={600} truncate>
              /{link.short_key}
            </Text>
            <Text size="xs" c="dimmed" truncate>
              {link.title || readableUrl(link.original_url)}
            </Text>
          </Box>
          <Text size="xs" c="dimmed" flex="none">
            {link.status === 'active' ? t('clicks', { count: link.click_count }) : t(`status.${link.status}`)}
          </Text>
          <CopyButton value={shareableUrl(link)} label={t('copy', { name: shortName(link) })} />
        </Group>
      ))}
    </Stack>
  )
}
