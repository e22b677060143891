import { Button, Code, Group, Stack } from '@mantine/core'
import { IconBook, IconKey } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { API_ROOT } from '../../kit/api.ts'
import { CopyButton } from '../../kit/copy-button.tsx'
import { ButtonLink } from '../../kit/links.tsx'
import { Section } from '../../kit/section.tsx'

export function ApiSection(): ReactNode {
  const { t } = useTranslation('links')
  const command = [
    `curl ${location.origin}${API_ROOT}/shorten`,
    '-H "X-API-Key: $KEY"',
    "-H 'Content-Type: application/json'",
    `-d '{"url": "https://example.org/page"}'`,
  ].join(' \\\n  ')
  return (
    <Section title={t('transfer.api.title')} description={t('transfer.api.description')}>
      <Stack gap="sm">
        <Group gap={4} align="flex-start" wrap="nowrap">
          <Code block flex={1} style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
            {command}
          </Code>
          <CopyButton value={command} label={t('transfer.api.copy')} />
        </Group>
        <Group gap="sm">
          <ButtonLink to="/settings" variant="default" leftSection={<IconKey size={16} aria-hidden />}>
            {t('transfer.api.keys')}
          </ButtonLink>
          <Button
            component="a"
            href={`${API_ROOT}/docs`}
            variant="default"
            leftSection={<IconBook size={16} aria-hidden />}
          >
            {t('transfer.api.reference')}
          </Button>
        </Group>
      </Stack>
    </Section>
  )
}
