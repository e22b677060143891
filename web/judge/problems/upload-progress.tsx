import { Progress, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { formatBytes } from '../units.ts'

export function UploadProgress({ share, files }: { share: number; files: File[] }): ReactNode {
  const { t } = useTranslation('judge')
  const bytes = files.reduce((sum, file) => sum + file.size, 0)
  const text =
    share < 1 ? t('upload.sent', { sent: formatBytes(share * bytes), total: formatBytes(bytes) }) : t('upload.checking')
  return (
    <Stack gap={4}>
      <Progress value={share * 100} animated={share === 1} aria-label={t('upload.submit')} />
      <Text role="status" size="sm" c="dimmed">
        {text}
      </Text>
    </Stack>
  )
}
