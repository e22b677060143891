import { Button, Table, Text } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { TestOutcome } from '../../../src/contracts/judge/submissions.ts'
import classes from '../table.module.css'
import { formatMemory, formatRunTime } from '../units.ts'
import { Reason, useTestName } from './test-detail.tsx'
import { VerdictLabel } from './verdict.tsx'

const TESTS_SHOWN_AT_FIRST = 10

/** A long list opens with its failures alone, so that the source below it stays in reach. */
export function TestTable({ tests }: { tests: TestOutcome[] }): ReactNode {
  const { t } = useTranslation('judge')
  const nameOf = useTestName()
  const [isOpened, setOpened] = useState(false)
  const isWhole = isOpened || tests.length <= TESTS_SHOWN_AT_FIRST
  const shown = isWhole ? tests : tests.filter(({ verdict }) => verdict !== 'AC').slice(0, TESTS_SHOWN_AT_FIRST)
  return (
    <>
      {shown.length > 0 && (
        <Table className={classes.table} verticalSpacing={5} horizontalSpacing={6} aria-label={t('result.tests')}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th w="30%">{t('result.tests')}</Table.Th>
              <Table.Th>{t('result.verdict')}</Table.Th>
              <Table.Th className={classes.number}>{t('result.time')}</Table.Th>
              <Table.Th className={classes.number} visibleFrom="xs">
                {t('result.memory')}
              </Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {shown.map((test) => (
              <Table.Tr key={test.number}>
                <Table.Td>
                  {nameOf(test)}
                  {!test.is_sample && test.name && (
                    <Text span size="xs" c="dimmed" ml="xs" visibleFrom="sm" className={classes.name}>
                      {test.name}
                    </Text>
                  )}
                </Table.Td>
                <Table.Td>
                  <VerdictLabel verdict={test.verdict} />
                  {test.verdict === 'RE' && (
                    <Text size="xs" c="dimmed">
                      <Reason {...test} />
                    </Text>
                  )}
                </Table.Td>
                <Table.Td className={classes.number}>{formatRunTime(test.time_ms)}</Table.Td>
                <Table.Td className={classes.number} visibleFrom="xs">
                  {formatMemory(test.memory_kb)}
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      {!isWhole && (
        <Button variant="default" size="xs" mr="auto" onClick={() => setOpened(true)}>
          {t('result.showAll')}
        </Button>
      )}
    </>
  )
}
