import { ActionIcon, Box, Button, Group, Text, Textarea, TextInput, Title } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconPencil, IconSpeakerphone, IconTrash } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { CourseAnnouncement } from '../../../../src/contracts/judge/courses/setup.ts'
import { apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { showDialog } from '../../../kit/dialog.ts'
import { useDraft } from '../../../kit/draft.ts'
import { required } from '../../../kit/form.tsx'
import { FormModal } from '../../../kit/form-modal.tsx'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import { ProfileLink } from '../../../kit/profile-link.tsx'
import rows from '../../../kit/rows.module.css'
import { Section } from '../../../kit/section.tsx'
import { Time } from '../../../kit/time.tsx'
import { toastError } from '../../../kit/toast.ts'
import classes from '../../contests/setup/setup.module.css'
import { courseKey, isStaff, useCourse } from '../use-course.tsx'
import { Markdown } from './markdown.tsx'
import { saveCourse } from './save.ts'

interface DialogProps {
  courseId: string
  edited: CourseAnnouncement | undefined
  onClose(): void
}

function AnnouncementDialog({ courseId, edited, onClose }: DialogProps): ReactNode {
  const { t } = useTranslation(['courses', 'shell'])
  const saved = { title: edited?.title ?? '', body: edited?.body ?? '' }
  const [draft, setDraft, discard] = useDraft(`announcement:${courseId}`, saved)
  const form = useForm({
    initialValues: edited ? saved : draft,
    onValuesChange: (values) => edited || setDraft(values),
    validate: { title: required },
  })
  const save = (values: typeof saved): Promise<unknown> =>
    edited
      ? saveCourse(courseId, 'put', apiPath`/announcements/${edited.id}`, values)
      : saveCourse(courseId, 'post', '/announcements', values).then(discard)
  return (
    <FormModal
      {...{ form, save, onClose }}
      size="lg"
      title={t(edited ? 'setup.news.edit' : 'setup.news.new')}
      submitLabel={t(edited ? 'shell:save' : 'setup.news.send')}
    >
      <TextInput label={t('setup.form.title')} maxLength={200} data-autofocus {...form.getInputProps('title')} />
      <Textarea
        label={t('setup.news.body')}
        description={t('setup.form.markdown')}
        rows={7}
        resize="vertical"
        {...form.getInputProps('body')}
      />
    </FormModal>
  )
}

function write(courseId: string, edited?: CourseAnnouncement): void {
  showDialog((close) => <AnnouncementDialog courseId={courseId} edited={edited} onClose={close} />)
}

function Announcement({ item, mayWrite }: { item: CourseAnnouncement; mayWrite: boolean }): ReactNode {
  const { t } = useTranslation('courses')
  const { id } = useCourse()
  const { title, author, created_at, edited_at, body_html } = item
  async function remove(): Promise<void> {
    const question = { title: t('setup.news.delete'), message: t('setup.news.deleteWarning', { title }) }
    if (await askToConfirm({ ...question, action: question.title }))
      await saveCourse(id, 'delete', apiPath`/announcements/${item.id}`)
  }
  return (
    <li className={rows.row}>
      <Box flex={1} miw={0}>
        <Group wrap="nowrap" align="flex-start" gap={4} mb={body_html ? 6 : 0}>
          <Box flex={1} miw={0} className={classes.wrapped}>
            <Title order={3}>{title}</Title>
            <Text size="xs" c="dimmed">
              {author && <ProfileLink person={author}>{author.display_name}</ProfileLink>} · <Time value={created_at} />
              {edited_at && ` · ${t('setup.news.edited')}`}
            </Text>
          </Box>
          {mayWrite && (
            <>
              <ActionIcon
                variant="subtle"
                color="gray"
                aria-label={`${t('setup.news.edit')}: ${title}`}
                onClick={() => write(id, item)}
              >
                <IconPencil size={16} aria-hidden />
              </ActionIcon>
              <ActionIcon
                variant="subtle"
                color="gray"
                aria-label={`${t('setup.news.delete')}: ${title}`}
                onClick={() => remove().catch(toastError)}
              >
                <IconTrash size={16} aria-hidden />
              </ActionIcon>
            </>
          )}
        </Group>
        <Markdown html={body_html} />
      </Box>
    </li>
  )
}

export function Announcements(): ReactNode {
  const { t } = useTranslation('courses')
  const course = useCourse()
  const { id } = course
  const mayWrite = isStaff(course) && !course.archived_at
  const list = usePagedList<CourseAnnouncement>(courseKey(id, 'announcements'), apiPath`/courses/${id}/announcements`, {
    query: { limit: 5 },
  })
  const action = mayWrite && (
    <Button variant="default" leftSection={<IconSpeakerphone size={16} aria-hidden />} onClick={() => write(id)}>
      {t('setup.news.new')}
    </Button>
  )
  const empty = (
    <Text size="sm" c="dimmed">
      {t('setup.news.none')}
    </Text>
  )
  return (
    <Section title={t('setup.news.title')} description={t('setup.news.hint')} action={action}>
      <ListState list={list} empty={empty}>
        {(items) => (
          <ul className={rows.rows}>
            {items.map((item) => (
              <Announcement key={item.id} item={item} mayWrite={mayWrite} />
            ))}
          </ul>
        )}
      </ListState>
    </Section>
  )
}
