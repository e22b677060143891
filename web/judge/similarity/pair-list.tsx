import { Box, Group, NativeSelect, Progress, Text } from '@mantine/core'
import { IconGitCompare } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { SimilarityCheck, SimilarityProblem, SimilarPair } from '../../../src/contracts/judge/similarity.ts'
import { useAddressChoice, useAddressSearch } from '../../kit/address-state.ts'
import { TextLink } from '../../kit/links.tsx'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import { ProfileLink } from '../../kit/profile-link.tsx'
import rows from '../../kit/rows.module.css'
import { SearchInput } from '../../kit/search-input.tsx'
import { Section } from '../../kit/section.tsx'
import { EmptyState } from '../../kit/states.tsx'
import { languageName } from '../languages.ts'
import classes from '../table.module.css'
import { useSubject } from './subject.ts'
import { pairName, percent, problemName } from './words.ts'

function Row({ pair }: { pair: SimilarPair }): ReactNode {
  const { id, pairPage } = useSubject()
  const sides = [pair.first, pair.second]
  const languages = new Set(sides.map(({ language }) => languageName(language)))
  const usernames = sides.flatMap(({ author }) => author.username || [])
  return (
    <li className={rows.row}>
      <Box w={56}>
        <Text fw={700} size="sm">
          {percent(pair.score)}
        </Text>
        <Progress value={pair.score * 100} size="xs" aria-hidden />
      </Box>
      <Box flex="1 1 160px" className={classes.name}>
        <TextLink to={pairPage} params={{ id, pairId: pair.id }} size="sm" fw={600} display="block" mih={24}>
          {pairName(pair)}
        </TextLink>
        <Text size="xs" c="dimmed">
          {[problemName(pair.problem), ...languages].join(' · ')}
          {usernames.map((username) => (
            <span key={username}>
              {' · '}
              <ProfileLink person={{ username }} />
            </span>
          ))}
        </Text>
      </Box>
    </li>
  )
}

export function PairList({ check, problems }: { check: SimilarityCheck; problems: SimilarityProblem[] }): ReactNode {
  const { t } = useTranslation('judge', { keyPrefix: 'similarity' })
  const { path, key } = useSubject()
  const search = useAddressSearch()
  const [problemId, setProblemId] = useAddressChoice('problem', ['', ...problems.map(({ id }) => id)])
  // Pairs arrive as each problem is done.
  const doneCount = problems.filter(({ pair_count }) => pair_count !== null).length
  const list = usePagedList<SimilarPair>([...key, check.id, doneCount], `${path}/pairs`, {
    query: { problem_id: problemId || undefined, q: search.q || undefined },
  })
  const whyNone = check.status === 'running' ? 'notYet' : problemId || search.q ? 'filtered' : 'found'
  const choices = problems.map((problem) => ({ value: problem.id, label: problemName(problem) }))
  return (
    <Section title={t('pairs.title')} description={t('pairs.hint')}>
      <Group gap="xs" mb="sm">
        <SearchInput label={t('pairs.search')} value={search.text} onChange={search.setText} flex="2 1 200px" />
        <NativeSelect
          aria-label={t('pairs.problem')}
          data={[{ value: '', label: t('pairs.allProblems') }, ...choices]}
          value={problemId}
          onChange={(event) => setProblemId(event.currentTarget.value)}
          flex="1 1 160px"
        />
      </Group>
      <ListState
        list={list}
        empty={
          <EmptyState icon={IconGitCompare} title={t('pairs.none')} description={t(`pairs.noneHint.${whyNone}`)} />
        }
      >
        {(pairs) => (
          <ul className={rows.rows}>
            {pairs.map((pair) => (
              <Row key={pair.id} pair={pair} />
            ))}
          </ul>
        )}
      </ListState>
    </Section>
  )
}
