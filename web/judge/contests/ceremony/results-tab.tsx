import { Button, Card, Group, Stack } from '@mantine/core'
import { IconEye, IconPlayerPlay, IconSnowflake } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Awards } from '../../../../src/contracts/judge/contests/ceremony.ts'
import type { BoardView } from '../../../../src/contracts/judge/contests/scoreboard.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { ButtonLink } from '../../../kit/links.tsx'
import { EmptyState, QueryState } from '../../../kit/states.tsx'
import { contestKey, isStaff, useContest } from '../use-contest.tsx'
import { AwardLists } from './award-lists.tsx'
import { BoardNotice } from './board-notice.tsx'
import { ClosingSteps } from './closing-steps.tsx'

function Results({ view }: { view: BoardView }): ReactNode {
  const contest = useContest()
  const query = useQuery({
    queryKey: [...contestKey(contest.id, 'scoreboard'), 'awards', view],
    queryFn: () => api.get<Awards>(apiPath`/contests/${contest.id}/awards`, { query: { view } }),
  })
  return (
    <>
      <BoardNotice contest={contest} view={view} />
      <QueryState query={query}>{(list) => <AwardLists list={list} />}</QueryState>
    </>
  )
}

export function ResultsTab(): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  const isJury = isStaff(contest, 'judge')
  const isOut = contest.phase === 'ended' && !contest.is_frozen
  // The reveal is opened from here, maybe with the projector already on, so even the jury must ask.
  const [isPeeking, setPeeking] = useState(false)
  const peek = (
    <Button variant="default" leftSection={<IconEye size={16} aria-hidden />} onClick={() => setPeeking(true)}>
      {t('ceremony.results.peek')}
    </Button>
  )
  return (
    <Stack>
      {isJury && <ClosingSteps />}
      {isOut || (isJury && isPeeking) ? (
        <Results view={isOut ? 'public' : 'jury'} />
      ) : (
        <Card>
          <EmptyState
            icon={IconSnowflake}
            color="blue"
            title={t('ceremony.results.waiting')}
            description={t(contest.phase === 'ended' ? 'ceremony.results.untilThaw' : 'ceremony.results.untilEnd')}
            action={isJury && peek}
          />
        </Card>
      )}
      {isOut && !isJury && (
        <Group justify="center">
          <ButtonLink
            to="/contests/$id/reveal"
            params={{ id: contest.id }}
            variant="default"
            leftSection={<IconPlayerPlay size={16} aria-hidden />}
          >
            {t('ceremony.reveal.replay')}
          </ButtonLink>
        </Group>
      )}
    </Stack>
  )
}
