import { Box, Card, Group, Stack, Text, UnstyledButton } from '@mantine/core'
import { IconArrowLeft } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { SimilarPairDetail, Span } from '../../../src/contracts/judge/similarity.ts'
import { api, apiPath } from '../../kit/api.ts'
import { ButtonLink, TextLink } from '../../kit/links.tsx'
import { Section } from '../../kit/section.tsx'
import { QueryState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { CodeEditor } from '../editor/code-editor.tsx'
import { languageName } from '../languages.ts'
import { VerdictLabel } from '../submissions/verdict.tsx'
import table from '../table.module.css'
import { createMarks, hueOf, type Marks } from './marks.ts'
import classes from './pair.module.css'
import { useSubject } from './subject.ts'
import { authorName, pairName, percent, problemName } from './words.ts'

function linesOf(source: string, { from, to }: Span): string {
  const lineAt = (offset: number): number => source.slice(0, offset).split('\n').length
  return [...new Set([lineAt(from), lineAt(to)])].join('–')
}

interface SideProps {
  side: SimilarPairDetail['first']
  order: 'earlier' | 'later'
  marks: Marks
}

function Side({ side, order, marks }: SideProps): ReactNode {
  const { t } = useTranslation('judge', { keyPrefix: 'similarity' })
  const { id, isContest } = useSubject()
  const name = authorName(side)
  return (
    <Card p={0}>
      <Group p="sm" gap="xs" justify="space-between" flex={1}>
        <Box flex="1 1 200px" className={table.name}>
          {isContest ? (
            <TextLink to="/contests/$id/jury/runs/$runId" params={{ id, runId: side.submission_id }} fw={600}>
              {name}
            </TextLink>
          ) : (
            <TextLink
              to="/assignments/$id/submissions/$submissionId"
              params={{ id, submissionId: side.submission_id }}
              fw={600}
            >
              {name}
            </TextLink>
          )}
          <Text size="xs" c="dimmed">
            {t(`pair.${order}`)} · <Time value={side.submitted_at} /> · {languageName(side.language)}
          </Text>
        </Box>
        {side.verdict && <VerdictLabel verdict={side.verdict} />}
      </Group>
      <div className={classes.source}>
        <CodeEditor
          label={t('pair.source', { name })}
          language={side.language}
          initialSource={side.source}
          extension={marks.extension}
        />
      </div>
    </Card>
  )
}

function Comparison({ pair }: { pair: SimilarPairDetail }): ReactNode {
  const { t } = useTranslation('judge', { keyPrefix: 'similarity' })
  const [current, setCurrent] = useState<number>()
  const [marks] = useState(() => {
    const of = (side: 'first' | 'second'): Marks => {
      const spans = pair.matches.map((match) => match[side])
      return createMarks(spans, show)
    }
    return { first: of('first'), second: of('second') }
  })
  function show(match: number): void {
    setCurrent(match)
    marks.first.show(match)
    marks.second.show(match)
  }
  const summary = t('pair.summary', { problem: problemName(pair.problem), score: percent(pair.score) })
  return (
    <>
      <Section title={pairName(pair)} description={summary}>
        {/* The height cuts a row in half, which shows that the list scrolls. */}
        <Group role="group" aria-label={t('pair.matches')} gap={6} mah={136} p={2} style={{ overflowY: 'auto' }}>
          {pair.matches.map(({ first, second }, match) => (
            <UnstyledButton
              key={first.from}
              className={`${classes.choice} ${hueOf(match)}`}
              aria-pressed={match === current}
              onClick={() => show(match)}
            >
              <b>{match + 1}</b>{' '}
              {t('pair.lines', {
                first: linesOf(pair.first.source, first),
                second: linesOf(pair.second.source, second),
              })}
            </UnstyledButton>
          ))}
        </Group>
      </Section>
      <div className={classes.sides}>
        <Side side={pair.first} order="earlier" marks={marks.first} />
        <Side side={pair.second} order="later" marks={marks.second} />
      </div>
    </>
  )
}

export function PairTab(): ReactNode {
  const { t } = useTranslation('judge', { keyPrefix: 'similarity' })
  const { id, key, path, listPage } = useSubject()
  const { pairId = '' } = useParams({ strict: false })
  const query = useQuery({
    queryKey: [...key, 'pair', pairId],
    queryFn: () => api.get<SimilarPairDetail>(path + apiPath`/pairs/${pairId}`),
  })
  return (
    <Stack gap="sm">
      <Group>
        <ButtonLink
          to={listPage}
          params={{ id }}
          variant="subtle"
          size="compact-sm"
          leftSection={<IconArrowLeft size={16} aria-hidden />}
        >
          {t('pair.back')}
        </ButtonLink>
      </Group>
      <QueryState query={query}>{(pair) => <Comparison key={pair.id} pair={pair} />}</QueryState>
    </Stack>
  )
}
