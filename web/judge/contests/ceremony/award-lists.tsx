import { Box, Card, Group, SimpleGrid, Stack, Text, Title } from '@mantine/core'
import { IconTrophy } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Award, Awards } from '../../../../src/contracts/judge/contests/ceremony.ts'
import { EmptyState } from '../../../kit/states.tsx'
import { ProblemLabel } from '../competing/problem-label.tsx'
import { useContest } from '../use-contest.tsx'
import { describeTotals } from './award-words.ts'
import classes from './awards.module.css'
import { medalAmong } from './medals.ts'
import { Rank } from './score-row.tsx'

/** More equal winners than this are only counted in the banner. */
const MOST_CHAMPIONS = 3

function Line({ mark, name, notes }: { mark?: ReactNode; name: string; notes: (string | null)[] }): ReactNode {
  return (
    <Group component="li" wrap="nowrap" align="flex-start" gap="sm">
      {mark}
      <Box miw={0}>
        <Text fw={600} size="sm">
          {name}
        </Text>
        {[...new Set(notes)].map(
          (note) =>
            note &&
            note !== name && (
              <Text key={note} size="xs" c="dimmed">
                {note}
              </Text>
            ),
        )}
      </Box>
    </Group>
  )
}

function List({ title, isWide, children }: { title: string; isWide?: boolean; children: ReactNode }): ReactNode {
  return (
    <Card component="section" aria-label={title}>
      <Title order={2} mb="sm">
        {title}
      </Title>
      <SimpleGrid component="ul" m={0} p={0} verticalSpacing="sm" cols={isWide ? { base: 1, xs: 2, md: 3 } : 1}>
        {children}
      </SimpleGrid>
    </Card>
  )
}

export function AwardLists({ list }: { list: Awards }): ReactNode {
  const { t } = useTranslation('contests')
  const { rules, phase } = useContest()
  const won = list.awards.filter(({ winners }) => winners.length > 0)
  const champions = won.find(({ kind }) => kind === 'winner')
  if (!champions) {
    return (
      <Card>
        <EmptyState
          icon={IconTrophy}
          title={t('ceremony.results.empty')}
          description={t('ceremony.results.emptyHint')}
        />
      </Card>
    )
  }
  const medals = won.flatMap((award) => {
    const medal = medalAmong([award])
    return medal ? [{ medal, award }] : []
  })
  const firsts = list.problems.flatMap((problem) => {
    const first = won.find(({ problem_id }) => problem_id === problem.id)?.winners[0]
    return first ? [{ problem, first }] : []
  })
  const leaders = list.groups.flatMap((group) =>
    won.filter(({ group_id }) => group_id === group.id).map((award) => ({ group, award })),
  )
  const more = ({ winner_count }: Award, shown: number): string | null =>
    winner_count > shown ? t('ceremony.results.more', { count: winner_count - shown }) : null
  const namesOf = ({ winners }: Award): string =>
    winners
      .slice(0, MOST_CHAMPIONS)
      .map(({ name }) => name)
      .join(' / ')
  return (
    <Stack>
      <section className={classes.champion}>
        <span className={classes.emblem}>
          <IconTrophy size="55%" stroke={1.5} aria-hidden />
        </span>
        <h2>{t(phase === 'ended' ? 'ceremony.awards.winner' : 'ceremony.results.leader')}</h2>
        {champions.winners.slice(0, MOST_CHAMPIONS).map((winner) => (
          <p key={winner.id}>
            <b>{winner.name}</b>
            {[winner.organisation !== winner.name && winner.organisation, describeTotals(t, rules, list, winner)]
              .filter(Boolean)
              .join(' · ')}
          </p>
        ))}
        {champions.winner_count > MOST_CHAMPIONS && <p>{more(champions, MOST_CHAMPIONS)}</p>}
      </section>
      {medals.length > 0 && (
        <SimpleGrid cols={{ base: 1, sm: medals.length }}>
          {medals.map(({ medal, award }) => (
            <List key={medal} title={t(`ceremony.awards.${medal}`)}>
              {award.winners.map((winner, index) => (
                <Line
                  key={winner.id}
                  mark={<Rank rank={winner.rank} medal={medal} />}
                  name={winner.name}
                  notes={[
                    winner.organisation,
                    describeTotals(t, rules, list, winner),
                    index === award.winners.length - 1 ? more(award, award.winners.length) : null,
                  ]}
                />
              ))}
            </List>
          ))}
        </SimpleGrid>
      )}
      {firsts.length > 0 && (
        <List isWide title={t('ceremony.results.firsts')}>
          {firsts.map(({ problem, first }) => (
            <Line
              key={problem.id}
              mark={<ProblemLabel problem={problem} />}
              name={first.name}
              notes={[t('ceremony.results.firstAt', { title: problem.title, minute: first.minute })]}
            />
          ))}
        </List>
      )}
      {leaders.length > 0 && (
        <List isWide title={t('ceremony.results.groups')}>
          {leaders.map(({ group, award }) => (
            <Line key={group.id} name={namesOf(award)} notes={[more(award, MOST_CHAMPIONS), group.name]} />
          ))}
        </List>
      )}
    </Stack>
  )
}
