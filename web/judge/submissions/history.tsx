import { Badge, Group, Table, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Judging, Submission } from '../../../src/contracts/judge/submissions.ts'
import { Section } from '../../kit/section.tsx'
import { Time } from '../../kit/time.tsx'
import classes from '../table.module.css'
import { formatMemory, formatRunTime } from '../units.ts'
import { VerdictLabel } from './verdict.tsx'

function Row({ judging, isScored }: { judging: Judging; isScored: boolean }): ReactNode {
  const { t } = useTranslation('judge')
  const { verdict, status, score, time_ms, memory_kb, judged_at, fault, is_current } = judging
  const facts = [
    isScored && score !== null && t('result.points', { score }),
    time_ms !== null && formatRunTime(time_ms),
    memory_kb !== null && formatMemory(memory_kb),
    !is_current && fault,
  ]
  return (
    <Table.Tr>
      <Table.Td className={classes.name}>
        <Group gap="2px 8px">
          <VerdictLabel verdict={verdict} status={status} />
          {is_current && verdict && <Badge size="sm">{t('history.current')}</Badge>}
        </Group>
        <Text size="xs" c="dimmed">
          {judged_at && <Time value={judged_at} />}
          {facts.map((fact) => (fact ? ` · ${fact}` : '')).join('')}
        </Text>
      </Table.Td>
      <Table.Td className={classes.number}>{judging.problem_version}</Table.Td>
    </Table.Tr>
  )
}

export function History({ submission: { judgings, is_scored } }: { submission: Submission }): ReactNode {
  const { t } = useTranslation('judge')
  if (judgings.length < 2) return null
  return (
    <Section title={t('history.title')} description={t('history.hint')}>
      <Table className={classes.table}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t('result.verdict')}</Table.Th>
            <Table.Th className={classes.number}>{t('history.version')}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {judgings.map((judging) => (
            <Row key={judging.number} judging={judging} isScored={is_scored} />
          ))}
        </Table.Tbody>
      </Table>
    </Section>
  )
}
