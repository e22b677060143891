import { Badge, Box, Code, Group, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Finding } from '../../../src/contracts/judge/abilities.ts'

interface CheckProps {
  name: string
  isOk: boolean
  /** In English. It stands in for a finding that this version does not know. */
  detail: string | null
  finding: Finding | undefined
}

export function Check({ name, isOk, detail, finding }: CheckProps): ReactNode {
  const { t } = useTranslation('judge')
  const names: Record<string, string> = t('status.checkNames', { returnObjects: true })
  const findings: Record<string, string> = t('status.findings', { returnObjects: true })
  const text = finding && findings[finding.code]
  const english = text ? finding.cause : detail
  return (
    <Group justify="space-between" align="flex-start" wrap="nowrap">
      <Box miw={0}>
        <Text size="sm" fw={600}>
          {names[name] ?? name}
        </Text>
        <Text size="sm" c="dimmed">
          {text} <span lang="en">{english}</span>
        </Text>
        {text && finding.command && <Code>{finding.command}</Code>}
      </Box>
      <Badge color={isOk ? 'teal' : 'red'} flex="none">
        {t(isOk ? 'status.works' : 'status.fails')}
      </Badge>
    </Group>
  )
}
