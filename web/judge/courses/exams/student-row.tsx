import { ActionIcon, Box, Group, Menu, Text } from '@mantine/core'
import { IconDots } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ExamStudent } from '../../../../src/contracts/judge/courses/exams.ts'
import { api } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { showDialog } from '../../../kit/dialog.ts'
import { useLanguage } from '../../../kit/i18n.ts'
import { ProfileLink } from '../../../kit/profile-link.tsx'
import rows from '../../../kit/rows.module.css'
import { formatTime } from '../../../kit/time.tsx'
import { toast, toastError } from '../../../kit/toast.ts'
import { ExtraTimeDialog } from './extra-time-dialog.tsx'
import { formatPeriod } from './period.ts'
import { changeExam, examPath } from './queries.ts'
import { StateBadge } from './state-badge.tsx'

interface StudentProps {
  id: string
  student: ExamStudent
}

function StudentMenu({ id, student }: StudentProps): ReactNode {
  const { t } = useTranslation('courses')
  const { name, state, user } = student
  const offered = {
    reopen: state === 'handed_in',
    'release-device': student.has_device,
    'hand-in': state === 'sitting',
  }
  const deeds = (Object.keys(offered) as (keyof typeof offered)[]).filter((deed) => offered[deed])

  async function perform(deed: keyof typeof offered): Promise<void> {
    const words = (part: 'title' | 'message' | 'action' | 'done'): string => t(`exams.deeds.${deed}.${part}`, { name })
    const question = { title: words('title'), message: words('message'), action: words('action') }
    if (!(await askToConfirm({ ...question, isDestructive: deed !== 'reopen' }))) return
    await changeExam(id, api.post(`${examPath(id)}/students/${user.id}/${deed}`))
    toast(words('done'))
  }

  return (
    <Menu>
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" size={32} aria-label={t('exams.students.actionsFor', { name })}>
          <IconDots size={18} aria-hidden />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => showDialog((close) => <ExtraTimeDialog id={id} student={student} onClose={close} />)}>
          {t('exams.extra.action')}
        </Menu.Item>
        {deeds.map((deed) => (
          <Menu.Item key={deed} onClick={() => perform(deed).catch(toastError)}>
            {t(`exams.deeds.${deed}.action`)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  )
}

export function StudentRow({ id, student, mayAct }: StudentProps & { mayAct: boolean }): ReactNode {
  const { t } = useTranslation('courses')
  const language = useLanguage()
  const { started_at, handed_in_at, extra_minutes, submission_count } = student
  const terms = [
    student.class?.name,
    formatPeriod(student, language),
    extra_minutes > 0 && t('exams.extra.included', { count: extra_minutes }),
  ]
  const progress = started_at && [
    t('exams.students.started', { time: formatTime(started_at, language, 'time'), address: student.address }),
    handed_in_at && t('exams.handedInAt', { time: formatTime(handed_in_at, language, 'time') }),
    t('exams.students.submissions', { count: submission_count }),
  ]
  return (
    <li className={rows.row}>
      <Group flex={1} miw={0} gap={6} justify="space-between">
        <Box flex="1 1 240px" miw={0} style={{ overflowWrap: 'anywhere' }}>
          <Text fw={600} size="sm">
            {student.name}
          </Text>
          <Text size="xs" c="dimmed">
            <ProfileLink person={student.user}>{student.user.username}</ProfileLink>
            {' · '}
            {terms.filter(Boolean).join(' · ')}
          </Text>
          {progress && <Text size="xs">{progress.filter(Boolean).join(' · ')}</Text>}
        </Box>
        <StateBadge state={student.state} />
      </Group>
      {mayAct && <StudentMenu id={id} student={student} />}
    </li>
  )
}
