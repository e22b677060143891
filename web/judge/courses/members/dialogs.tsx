import { Modal, NativeSelect, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { CourseClass, CourseRole } from '../../../../src/contracts/judge/courses/courses.ts'
import type { CourseInvitee, CourseStaffMember, StudentSlip } from '../../../../src/contracts/judge/courses/members.ts'
import { apiPath } from '../../../kit/api.ts'
import { required } from '../../../kit/form.tsx'
import { FormModal } from '../../../kit/form-modal.tsx'
import { Secret } from '../../../kit/secret.tsx'
import { toast } from '../../../kit/toast.ts'
import { saveCourse } from '../setup/save.ts'
import { ClassSelect, type DialogProps } from './parts.tsx'

function useStaffRoles(): { value: string; label: string }[] {
  const { t } = useTranslation('courses')
  return (['assistant', 'teacher'] as const).map((value) => ({ value, label: t(`setup.roles.${value}`) }))
}

export function InviteDialog({ courseId, as: role, onClose }: DialogProps & { as: CourseRole }): ReactNode {
  const { t } = useTranslation('courses')
  const roles = useStaffRoles()
  const form = useForm({ initialValues: { username: '', role, class_id: '' }, validate: { username: required } })
  async function save({ username, role, class_id }: typeof form.values): Promise<void> {
    await saveCourse(courseId, 'post', '/invitations', {
      username: username.trim().replace(/^@/, ''),
      role,
      class_id: class_id || null,
    })
    toast(t('members.invite.sent'))
  }
  return (
    <FormModal
      {...{ form, save, onClose }}
      title={t(role === 'student' ? 'members.invite.student' : 'members.invite.staff')}
      submitLabel={t('members.invite.send')}
      fieldOf={{ user_not_found: 'username' }}
    >
      <Text size="sm">{t('members.invite.hint')}</Text>
      <TextInput
        label={t('members.username')}
        autoCapitalize="none"
        autoComplete="off"
        maxLength={200}
        data-autofocus
        {...form.getInputProps('username')}
      />
      {role === 'student' ? (
        <ClassSelect courseId={courseId} {...form.getInputProps('class_id')} />
      ) : (
        <NativeSelect label={t('members.role')} data={roles} {...form.getInputProps('role')} />
      )}
    </FormModal>
  )
}

export function MemberDialog({
  courseId,
  member,
  onClose,
}: DialogProps & { member: CourseStaffMember & Partial<CourseInvitee> }): ReactNode {
  const { t } = useTranslation(['courses', 'shell'])
  const roles = useStaffRoles()
  const form = useForm({
    initialValues: { name: member.name, role: member.role, class_id: member.class?.id ?? '' },
    validate: { name: required },
  })
  const save = (values: typeof form.values): Promise<unknown> =>
    saveCourse(courseId, 'patch', apiPath`/members/${member.id}`, { ...values, class_id: values.class_id || null })
  return (
    <FormModal {...{ form, save, onClose }} title={`@${member.username}`} submitLabel={t('shell:save')}>
      <TextInput
        label={t('members.name')}
        description={t('members.nameHint')}
        maxLength={100}
        data-autofocus
        {...form.getInputProps('name')}
      />
      {member.role === 'student' ? (
        <ClassSelect courseId={courseId} {...form.getInputProps('class_id')} />
      ) : (
        <NativeSelect
          label={t('members.role')}
          description={t('members.staff.hint')}
          data={roles}
          {...form.getInputProps('role')}
        />
      )}
    </FormModal>
  )
}

const MOVED_AT_ONCE = 100

export function MoveDialog({
  courseId,
  userIds,
  onMoved,
  onClose,
}: DialogProps & { userIds: string[]; onMoved(): void }): ReactNode {
  const { t } = useTranslation('courses')
  const form = useForm({ initialValues: { class_id: '' } })
  async function save({ class_id }: typeof form.values): Promise<void> {
    for (let at = 0; at < userIds.length; at += MOVED_AT_ONCE) {
      await saveCourse(courseId, 'post', '/students/move', {
        user_ids: userIds.slice(at, at + MOVED_AT_ONCE),
        class_id: class_id || null,
      })
    }
    onMoved()
  }
  return (
    <FormModal
      {...{ form, save, onClose }}
      title={t('members.move', { count: userIds.length })}
      submitLabel={t('members.moveSubmit')}
    >
      <ClassSelect courseId={courseId} data-autofocus {...form.getInputProps('class_id')} />
    </FormModal>
  )
}

export function ClassDialog({ courseId, renamed, onClose }: DialogProps & { renamed?: CourseClass }): ReactNode {
  const { t } = useTranslation(['courses', 'shell'])
  const form = useForm({ initialValues: { name: renamed?.name ?? '' }, validate: { name: required } })
  const save = (values: typeof form.values): Promise<unknown> =>
    renamed
      ? saveCourse(courseId, 'patch', apiPath`/classes/${renamed.id}`, values)
      : saveCourse(courseId, 'post', '/classes', values)
  return (
    <FormModal
      {...{ form, save, onClose }}
      title={t(renamed ? 'members.classes.rename' : 'members.classes.add')}
      submitLabel={t('shell:save')}
    >
      <TextInput label={t('members.classes.name')} maxLength={100} data-autofocus {...form.getInputProps('name')} />
    </FormModal>
  )
}

export function PasswordDialog({ slip, onClose }: { slip: StudentSlip; onClose(): void }): ReactNode {
  const { t } = useTranslation('courses')
  return (
    <Modal opened onClose={onClose} title={`${slip.name} (@${slip.username})`} centered>
      <Secret label={t('members.reset.label')} value={slip.password} note={t('members.reset.note')} onDone={onClose} />
    </Modal>
  )
}
