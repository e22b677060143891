import { Box, Button, Group, Input, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconCalendarPlus, IconPlus } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { MAX_EXTENSION_NOTE_LENGTH } from '../../../../src/contracts/judge/courses/assignment-limits.ts'
import type { Extension } from '../../../../src/contracts/judge/courses/assignments.ts'
import { apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { required } from '../../../kit/form.tsx'
import { FormModal } from '../../../kit/form-modal.tsx'
import { useLanguage } from '../../../kit/i18n.ts'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import { ProfileLink } from '../../../kit/profile-link.tsx'
import rows from '../../../kit/rows.module.css'
import { Section } from '../../../kit/section.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import { formatTime, Time } from '../../../kit/time.tsx'
import { toastError } from '../../../kit/toast.ts'
import { serverNow } from '../../contests/server-clock.ts'
import { toLocalInput } from '../../contests/setup/schedule.ts'
import classes from '../../contests/setup/setup.module.css'
import { fromLocalInput } from './details.ts'
import { StudentSelect } from './student-select.tsx'
import { assignmentKey, useAssignment } from './use-assignment.tsx'
import { useSave } from './use-save.ts'

const USUAL_EXTENSION_MS = 3 * 24 * 60 * 60_000

function ExtensionDialog({ edited, onClose }: { edited: Extension | undefined; onClose(): void }): ReactNode {
  const { t } = useTranslation(['courses', 'shell'])
  const { course, due_at } = useAssignment()
  const language = useLanguage()
  const save = useSave()
  const proposedMs = edited ? Date.parse(edited.due_at) : Math.max(Date.parse(due_at), serverNow()) + USUAL_EXTENSION_MS
  const form = useForm({
    initialValues: { user_id: edited?.user_id ?? '', due_at: toLocalInput(proposedMs), note: edited?.note ?? '' },
    validate: { user_id: required, due_at: required },
  })
  const submit = ({ user_id, due_at, note }: typeof form.values): Promise<unknown> =>
    save('put', apiPath`/extensions/${user_id}`, { due_at: fromLocalInput(due_at), note })
  return (
    <FormModal
      form={form}
      save={submit}
      onClose={onClose}
      title={edited ? t('assignments.extensions.changeOf', { name: edited.name }) : t('assignments.extensions.give')}
      submitLabel={t('shell:save')}
    >
      {!edited && (
        <div>
          <StudentSelect
            courseId={course.id}
            by="id"
            placeholder={t('assignments.extensions.search')}
            value={form.values.user_id}
            onChange={(id) => form.setFieldValue('user_id', id)}
          />
          {form.errors.user_id && <Input.Error role="alert">{form.errors.user_id}</Input.Error>}
        </div>
      )}
      <TextInput
        type="datetime-local"
        label={t('assignments.extensions.due')}
        description={t('assignments.extensions.usual', { time: formatTime(due_at, language) })}
        {...form.getInputProps('due_at')}
      />
      <TextInput
        label={t('assignments.extensions.note')}
        maxLength={MAX_EXTENSION_NOTE_LENGTH}
        {...form.getInputProps('note')}
      />
    </FormModal>
  )
}

function Row({ extension, onEdit }: { extension: Extension; onEdit(): void }): ReactNode {
  const { t } = useTranslation('courses')
  const { course } = useAssignment()
  const save = useSave()
  const { user_id, user, name, due_at, note } = extension
  async function takeBack(): Promise<void> {
    const action = t('assignments.extensions.takeBack')
    if (!(await askToConfirm({ title: action, message: t('assignments.extensions.warning', { name }), action }))) return
    await save('delete', apiPath`/extensions/${user_id}`).catch(toastError)
  }
  return (
    <li className={rows.row}>
      <Box flex="1 1 200px" className={classes.wrapped}>
        <Text size="sm" fw={600}>
          {name}{' '}
          <Text span inherit c="dimmed" fw={400}>
            {user && <ProfileLink person={user}>{user.username}</ProfileLink>}
          </Text>
        </Text>
        <Text size="sm" c="dimmed">
          {note}
        </Text>
      </Box>
      <Text size="sm">
        <Time value={due_at} />
      </Text>
      {!course.is_archived && (
        <Group gap="xs">
          {(
            [
              ['change', onEdit],
              ['takeBack', takeBack],
            ] as const
          ).map(([deed, onClick]) => {
            const label = t(`assignments.extensions.${deed}`)
            return (
              <Button key={deed} size="xs" variant="default" aria-label={`${label}: ${name}`} onClick={onClick}>
                {label}
              </Button>
            )
          })}
        </Group>
      )}
    </li>
  )
}

export function ExtensionsTab(): ReactNode {
  const { t } = useTranslation('courses')
  const { id, course } = useAssignment()
  const [dialog, setDialog] = useState<{ edited?: Extension }>()
  const list = usePagedList<Extension>(assignmentKey(id, 'work'), apiPath`/assignments/${id}/extensions`, {
    query: { limit: 100 },
  })
  const give = !course.is_archived && (
    <Button leftSection={<IconPlus size={16} aria-hidden />} onClick={() => setDialog({})}>
      {t('assignments.extensions.give')}
    </Button>
  )
  const empty = (
    <EmptyState
      icon={IconCalendarPlus}
      title={t('assignments.extensions.none')}
      description={t('assignments.extensions.noneHint')}
    />
  )
  return (
    <Section title={t('assignments.tabs.extensions')} description={t('assignments.extensions.hint')} action={give}>
      <ListState list={list} empty={empty}>
        {(items) => (
          <ul className={rows.rows}>
            {items.map((edited) => (
              <Row key={edited.user_id} extension={edited} onEdit={() => setDialog({ edited })} />
            ))}
          </ul>
        )}
      </ListState>
      {dialog && <ExtensionDialog edited={dialog.edited} onClose={() => setDialog(undefined)} />}
    </Section>
  )
}
