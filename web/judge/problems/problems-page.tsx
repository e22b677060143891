import { Badge, Card, Group, NativeSelect, Table, Text, VisuallyHidden } from '@mantine/core'
import { IconPuzzle, IconSearch, IconShieldCheck } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ProblemSummary } from '../../../src/contracts/judge/problems.ts'
import { useAddressChoice, useAddressSearch, useAddressState } from '../../kit/address-state.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { ButtonLink, TextLink } from '../../kit/links.tsx'
import { Page } from '../../kit/page.tsx'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import { SearchInput } from '../../kit/search-input.tsx'
import { useSession } from '../../kit/session.ts'
import { EmptyState } from '../../kit/states.tsx'
import { PROBLEMS_KEY } from '../query-keys.ts'
import { NewProblemButton } from '../setting/new-problem.tsx'
import classes from '../table.module.css'
import { Difficulty, Tags } from './labels.tsx'
import { OwnStatus } from './own-status.tsx'
import { titleIn } from './title.ts'
import { UploadButton } from './upload.tsx'
import { useTags } from './use-tags.ts'

const PAGE_SIZE = 50
const LEVELS = ['easy', 'medium', 'hard'] as const
const STATUSES = ['solved', 'attempted', 'untried'] as const

interface FilterProps {
  name: string
  choices: { value: string; label: string }[]
  value: string
  onChange(value: string): void
}

function Filter({ name, choices, value, onChange }: FilterProps): ReactNode {
  const { t } = useTranslation('judge')
  const data = [{ value: '', label: t('problems.any', { name }) }, ...choices]
  return (
    <NativeSelect
      aria-label={name}
      flex={{ base: '1 1 auto', sm: 'none' }}
      maw={{ sm: 220 }}
      data={data}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  )
}

function ProblemTable({ problems }: { problems: ProblemSummary[] }): ReactNode {
  const { t } = useTranslation('judge')
  const language = useLanguage()
  const { user } = useSession()
  const hasLevels = problems.some(({ difficulty }) => difficulty)
  const percent = new Intl.NumberFormat(language, { style: 'percent' })
  return (
    <Table className={classes.table} verticalSpacing="sm">
      <Table.Thead>
        <Table.Tr>
          {user && (
            <Table.Th w={30}>
              <VisuallyHidden>{t('problems.ownStatus')}</VisuallyHidden>
            </Table.Th>
          )}
          <Table.Th>{t('problem.label')}</Table.Th>
          {hasLevels && (
            <Table.Th w={1} px={{ base: 0, xs: 'xs' }}>
              {t('problems.difficulty')}
            </Table.Th>
          )}
          <Table.Th className={classes.number} w={110} visibleFrom="sm">
            {t('problems.submissions')}
          </Table.Th>
          <Table.Th className={classes.number} w={100} visibleFrom="xs">
            {t('problems.acceptance')}
          </Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {problems.map((problem) => (
          <Table.Tr key={problem.id}>
            {user && (
              <Table.Td pr={0}>
                <OwnStatus status={problem.my_status} />
              </Table.Td>
            )}
            <Table.Td className={classes.name}>
              <Group gap="2px 10px" align="baseline">
                <TextLink to="/problems/$id" params={{ id: problem.slug }} fw={600} size="sm">
                  {titleIn(problem, language)}
                </TextLink>
                <Text span size="xs" c="dimmed" visibleFrom="sm">
                  {problem.slug}
                </Text>
                {problem.visibility === 'hidden' && <Badge color="gray">{t('problem.hidden')}</Badge>}
                {problem.tags.length > 0 && (
                  <Group gap={4} visibleFrom="xs">
                    <Tags problem={problem} />
                  </Group>
                )}
              </Group>
              {problem.tags.length > 0 && (
                <Text size="xs" c="dimmed" hiddenFrom="xs">
                  {problem.tags.join(' · ')}
                </Text>
              )}{' '}
            </Table.Td>
            {hasLevels && (
              <Table.Td px={{ base: 0, xs: 'xs' }}>
                <Difficulty problem={problem} />
              </Table.Td>
            )}
            <Table.Td className={classes.number} visibleFrom="sm">
              {problem.submission_count.toLocaleString(language)}
            </Table.Td>
            <Table.Td className={classes.number} visibleFrom="xs">
              {problem.submission_count > 0 ? percent.format(problem.accepted_count / problem.submission_count) : '–'}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  )
}

export function ProblemsPage(): ReactNode {
  const { t } = useTranslation('judge')
  const { can, user } = useSession()
  const { text: search, setText: setSearch, q } = useAddressSearch()
  const [tag, setTag] = useAddressState('tag')
  const [difficulty, setDifficulty] = useAddressChoice('difficulty', ['', ...LEVELS])
  const [status, setStatus] = useAddressChoice('status', ['', ...STATUSES])
  const tags = [...new Set([...useTags(), tag])].filter(Boolean).map((value) => ({ value, label: value }))
  const levels = LEVELS.map((value) => ({ value, label: t(`problems.levels.${value}`) }))
  const statuses = STATUSES.map((value) => ({ value, label: t(`problems.${value}`) }))
  const list = usePagedList<ProblemSummary>(PROBLEMS_KEY, '/problems', {
    query: { q, tag, difficulty, status, limit: PAGE_SIZE },
  })
  const empty =
    q || tag || difficulty || status ? (
      <EmptyState
        icon={IconSearch}
        title={t('problems.noMatch')}
        description={t('problems.noMatchHint')}
        action={
          <ButtonLink to="/problems" variant="default">
            {t('problems.showAll')}
          </ButtonLink>
        }
      />
    ) : (
      <EmptyState
        icon={IconPuzzle}
        title={t('problems.none')}
        description={t(can('setter') ? 'problems.noneHintSetter' : 'problems.noneHint')}
      />
    )
  const actions = can('setter') && (
    <>
      {can('admin') && (
        <ButtonLink
          to="/admin/judge"
          variant="default"
          visibleFrom="xs"
          leftSection={<IconShieldCheck size={16} aria-hidden />}
        >
          {t('status.title')}
        </ButtonLink>
      )}
      <NewProblemButton />
      <UploadButton />
    </>
  )
  return (
    <Page title={t('problems.title')} actions={actions}>
      <Card>
        <Group gap="xs" mb="xs">
          <SearchInput
            label={t('problems.search')}
            flex={{ base: '1 1 100%', sm: '1 1 200px' }}
            value={search}
            onChange={setSearch}
          />
          {tags.length > 0 && <Filter name={t('problems.tag')} choices={tags} value={tag} onChange={setTag} />}
          <Filter name={t('problems.difficulty')} choices={levels} value={difficulty} onChange={setDifficulty} />
          {user && <Filter name={t('problems.ownStatus')} choices={statuses} value={status} onChange={setStatus} />}
        </Group>
        <ListState list={list} empty={empty}>
          {(problems) => <ProblemTable problems={problems} />}
        </ListState>
      </Card>
    </Page>
  )
}
