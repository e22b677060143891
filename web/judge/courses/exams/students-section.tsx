import { Group, NativeSelect, SimpleGrid, Text } from '@mantine/core'
import { IconUserSearch, IconUsers } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ExamStudent } from '../../../../src/contracts/judge/courses/exams.ts'
import { useAddressChoice, useAddressSearch } from '../../../kit/address-state.ts'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import rows from '../../../kit/rows.module.css'
import { SearchInput } from '../../../kit/search-input.tsx'
import { Section } from '../../../kit/section.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import { examKey, examPath, ROLL_POLL_MS, type SectionProps } from './queries.ts'
import { RoomClock } from './room-clock.tsx'
import { STATES } from './state-badge.tsx'
import { StudentRow } from './student-row.tsx'

export function StudentsSection({ id, setup, mayChange }: SectionProps): ReactNode {
  const { t } = useTranslation('courses')
  const { text, setText, q } = useAddressSearch()
  const [state, setState] = useAddressChoice('state', ['', ...STATES])
  const [class_id, setClass] = useAddressChoice('class', ['', ...setup.classes.map((each) => each.id)])
  const options = { query: { q, state, class_id, limit: 50 }, refetchInterval: ROLL_POLL_MS }
  const list = usePagedList<ExamStudent>(examKey(id), `${examPath(id)}/students`, options)
  const empty =
    q || state || class_id ? (
      <EmptyState icon={IconUserSearch} title={t('exams.students.noMatch')} description={t('exams.students.widen')} />
    ) : (
      <EmptyState icon={IconUsers} title={t('exams.students.none')} description={t('exams.students.noneHint')} />
    )
  return (
    <Section
      title={t('exams.students.title')}
      description={t('exams.students.description')}
      action={<RoomClock setup={setup} />}
    >
      <SimpleGrid component="dl" cols={{ base: 3, sm: 6 }} spacing="xs" mt={0} mb="md">
        {STATES.map((each) => (
          <div key={each}>
            <Text component="dt" size="xs" c="dimmed">
              {t(`exams.states.${each}`)}
            </Text>
            <Text component="dd" m={0} size="xl" fw={600}>
              {setup.counts[each]}
            </Text>
          </div>
        ))}
      </SimpleGrid>
      <Group gap="xs" mb="md">
        <SearchInput label={t('exams.students.search')} flex="1 1 240px" value={text} onChange={setText} />
        <NativeSelect
          aria-label={t('exams.students.state')}
          value={state}
          onChange={(event) => setState(event.currentTarget.value)}
          data={[
            { value: '', label: t('exams.students.anyState') },
            ...STATES.map((value) => ({ value, label: t(`exams.states.${value}`) })),
          ]}
        />
        {setup.classes.length > 0 && (
          <NativeSelect
            aria-label={t('exams.students.class')}
            maw={200}
            value={class_id}
            onChange={(event) => setClass(event.currentTarget.value)}
            data={[
              { value: '', label: t('exams.students.anyClass') },
              ...setup.classes.map((each) => ({ value: each.id, label: each.name })),
            ]}
          />
        )}
      </Group>
      <ListState list={list} empty={empty}>
        {(students) => (
          <ul className={rows.rows}>
            {students.map((student) => (
              <StudentRow key={student.user.id} id={id} student={student} mayAct={mayChange} />
            ))}
          </ul>
        )}
      </ListState>
    </Section>
  )
}
