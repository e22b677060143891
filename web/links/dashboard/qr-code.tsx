import { Alert, Button, Image, NativeSelect, SimpleGrid, Stack, Text } from '@mantine/core'
import { IconDownload } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Link } from '../../../src/contracts/links/links.ts'
import type { QrQuery } from '../../../src/contracts/links/qr.ts'
import { apiPath } from '../../kit/api.ts'
import { apiUrl } from '../../kit/http.ts'
import { isOwnMachine } from '../../kit/reachable.ts'
import { shareableUrl, shortName } from '../addresses.ts'

const SIZES = ['256', '512', '1024', '2048']
const LEVELS: QrQuery['error_correction'][] = ['L', 'M', 'Q', 'H']

export function QrCode({ link }: { link: Link }): ReactNode {
  const { t } = useTranslation('links')
  const [size, setSize] = useState('1024')
  const [level, setLevel] = useState('M')
  const source = (format: string): string =>
    apiUrl(apiPath`/links/${link.short_key}/qr`, { domain: link.domain, format, size, error_correction: level })
  return (
    <Stack>
      <Image src={source('svg')} alt={t('qr.title', { name: shortName(link) })} w={240} h={240} mx="auto" radius="md" />
      <Text size="sm" c="dimmed" ta="center">
        {t('qr.hint')}
      </Text>
      {isOwnMachine(shareableUrl(link)) && (
        <Alert role="note" color="yellow" p="xs">
          {t('qr.localOnly')}
        </Alert>
      )}
      <SimpleGrid cols={2} spacing="sm">
        <NativeSelect
          label={t('qr.size')}
          data={SIZES.map((value) => ({ value, label: `${value} px` }))}
          value={size}
          onChange={(event) => setSize(event.currentTarget.value)}
        />
        <NativeSelect
          label={t('qr.correction')}
          data={LEVELS.map((value) => ({ value, label: t(`qr.level.${value}`) }))}
          value={level}
          onChange={(event) => setLevel(event.currentTarget.value)}
        />
        {['PNG', 'SVG'].map((format) => (
          <Button
            key={format}
            component="a"
            href={source(format.toLowerCase())}
            download
            aria-label={t('qr.download', { format })}
            leftSection={<IconDownload size={16} aria-hidden />}
          >
            {format}
          </Button>
        ))}
      </SimpleGrid>
    </Stack>
  )
}
