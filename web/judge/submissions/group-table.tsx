import { Table, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { GroupOutcome } from '../../../src/contracts/judge/submissions.ts'
import classes from '../table.module.css'
import { formatScore } from '../units.ts'
import { VerdictLabel } from './verdict.tsx'

export function GroupTable({ groups }: { groups: GroupOutcome[] }): ReactNode {
  const { t } = useTranslation('judge')
  // The indent shows which group holds it.
  const nameOf = (name: string, depth: number): string => {
    if (name === 'sample' || name === 'secret') return t(`result.groupNames.${name}`)
    return depth > 0 ? name.slice(name.lastIndexOf('/') + 1) : name
  }
  return (
    <Table className={classes.table} verticalSpacing={5} horizontalSpacing={6} aria-label={t('result.groups')}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th w="30%">{t('result.groups')}</Table.Th>
          <Table.Th>{t('result.verdict')}</Table.Th>
          <Table.Th className={classes.number}>{t('result.score')}</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {groups.map(({ name, depth, verdict, score, max_score }) => (
          <Table.Tr key={name}>
            <Table.Td pl={16 * depth} style={{ overflowWrap: 'anywhere' }}>
              {nameOf(name, depth)}
            </Table.Td>
            <Table.Td>
              {verdict ? (
                <VerdictLabel verdict={verdict} />
              ) : (
                <Text size="sm" c="dimmed">
                  {t('result.notRun')}
                </Text>
              )}
            </Table.Td>
            <Table.Td className={classes.number}>{formatScore(score, max_score)}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  )
}
