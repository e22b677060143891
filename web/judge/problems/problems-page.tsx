import { Badge, Card, Group, Table, Text, VisuallyHidden } from '@mantine/core'
import { IconPuzzle, IconSearch, IconShieldCheck } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ProblemSummary } from '../../../src/contracts/judge/problems.ts'
import { useAddressSearch } from '../../kit/address-state.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { ButtonLink, TextLink } from '../../kit/links.tsx'
import { Page } from '../../kit/page.tsx'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import { SearchInput } from '../../kit/search-input.tsx'
import { useSession } from '../../kit/session.ts'
import { EmptyState } from '../../kit/states.tsx'
import { PROBLEMS_KEY } from '../query-keys.ts'
import classes from '../table.module.css'
import { OwnStatus } from './own-status.tsx'
import { titleIn } from './title.ts'
import { UploadButton } from './upload.tsx'

const PAGE_SIZE = 50

function ProblemTable({ problems }: { problems: ProblemSummary[] }): ReactNode {
  const { t } = useTranslation('judge')
  const language = useLanguage()
  const { user } = useSession()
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
          <Table.Th className={classes.number} w={130} visibleFrom="xs">
            {t('problems.submissions')}
          </Table.Th>
          <Table.Th className={classes.number} w={100}>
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
              </Group>
            </Table.Td>
            <Table.Td className={classes.number} visibleFrom="xs">
              {problem.submission_count.toLocaleString(language)}
            </Table.Td>
            <Table.Td className={classes.number}>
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
  const { can } = useSession()
  const { text: search, setText: setSearch, q } = useAddressSearch()
  const list = usePagedList<ProblemSummary>(PROBLEMS_KEY, '/problems', { query: { q, limit: PAGE_SIZE } })
  const empty = q ? (
    <EmptyState icon={IconSearch} title={t('problems.noMatch')} description={t('problems.noMatchHint')} />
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
        <ButtonLink to="/admin/judge" variant="default" leftSection={<IconShieldCheck size={16} aria-hidden />}>
          {t('status.title')}
        </ButtonLink>
      )}
      <UploadButton />
    </>
  )
  return (
    <Page title={t('problems.title')} actions={actions}>
      <Card>
        <SearchInput label={t('problems.search')} maw={360} mb="xs" value={search} onChange={setSearch} />
        <ListState list={list} empty={empty}>
          {(problems) => <ProblemTable problems={problems} />}
        </ListState>
      </Card>
    </Page>
  )
}
