import { Button, Group, NativeSelect, Stack, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Person } from '../../../../src/contracts/accounts.ts'
import type { StaffMember } from '../../../../src/contracts/judge/contests/setup.ts'
import { apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { ApiForm, required } from '../../../kit/form.tsx'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import { ProfileLink } from '../../../kit/profile-link.tsx'
import rows from '../../../kit/rows.module.css'
import { Section } from '../../../kit/section.tsx'
import { useUser } from '../../../kit/session.ts'
import { toast, toastError } from '../../../kit/toast.ts'
import { staffRoles } from '../roles.ts'
import { contestKey, useContest } from '../use-contest.tsx'
import classes from './setup.module.css'
import { type SetupProps, useSave } from './use-setup.ts'

function Name({ person }: { person: Person }): ReactNode {
  return (
    <Text flex="1 1 240px" size="sm" className={classes.wrapped}>
      <bdi>{person.display_name}</bdi>{' '}
      <Text span inherit c="dimmed">
        <ProfileLink person={person} />
      </Text>
    </Text>
  )
}

function useRoleChoices(): { value: string; label: string }[] {
  const { t } = useTranslation('contests')
  return staffRoles.toReversed().map((value) => ({ value, label: t(`setup.roles.${value}`) }))
}

function StaffRow({ user: person, role }: StaffMember): ReactNode {
  const { t } = useTranslation('contests')
  const [me, save, roles] = [useUser(), useSave(), useRoleChoices()]
  const name = person.username
  const path = apiPath`/staff/${name}`
  async function change(next: string): Promise<void> {
    const question = { title: t('setup.staff.stepDown'), message: t('setup.staff.stepDownWarning') }
    if (person.id === me.id && !(await askToConfirm({ ...question, action: question.title }))) return
    await save('put', path, { role: next })
    toast(t('setup.staff.changed'))
  }
  async function dismiss(): Promise<void> {
    const action = t('setup.staff.dismiss')
    if (await askToConfirm({ title: action, message: t('setup.staff.dismissWarning', { name }), action }))
      await save('delete', path)
  }
  const disabled = me.confinement !== null
  return (
    <li className={rows.row}>
      <Name person={person} />
      <NativeSelect
        size="xs"
        disabled={disabled}
        aria-label={`${t('setup.staff.role')}: ${name}`}
        data={roles}
        value={role}
        onChange={(event) => change(event.currentTarget.value).catch(toastError)}
      />
      <Button
        size="xs"
        variant="default"
        disabled={disabled}
        aria-label={`${t('setup.staff.dismiss')}: ${name}`}
        onClick={() => dismiss().catch(toastError)}
      >
        {t('setup.staff.dismiss')}
      </Button>
    </li>
  )
}

function AppointForm(): ReactNode {
  const { t } = useTranslation('contests')
  const save = useSave()
  const form = useForm({ initialValues: { username: '', role: 'judge' }, validate: { username: required } })
  async function appoint({ username, role }: typeof form.values): Promise<void> {
    await save('put', apiPath`/staff/${username.trim().replace(/^@/, '')}`, { role })
    form.setFieldValue('username', '')
  }
  return (
    <ApiForm form={form} onSubmit={appoint} fieldOf={{ user_not_found: 'username', not_found: 'username' }}>
      <Group gap="xs" align="flex-start">
        <TextInput
          flex="1 1 160px"
          maw={320}
          label={t('setup.staff.username')}
          autoCapitalize="none"
          autoComplete="off"
          maxLength={100}
          {...form.getInputProps('username')}
        />
        <NativeSelect label={t('setup.staff.role')} data={useRoleChoices()} {...form.getInputProps('role')} />
        <Button type="submit" variant="default" mt={25} loading={form.submitting}>
          {t('setup.staff.appoint')}
        </Button>
      </Group>
    </ApiForm>
  )
}

export function StaffSection({ setup: { owner } }: SetupProps): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const list = usePagedList<StaffMember>([...contestKey(id, 'entrants'), 'staff'], apiPath`/contests/${id}/staff`, {
    query: { limit: 100 },
  })
  const members = (items: StaffMember[]): ReactNode => (
    <ul className={rows.rows}>
      {owner && (
        <li className={rows.row}>
          <Name person={owner} />
          <Text size="sm" c="dimmed">
            {t('setup.staff.owner')}
          </Text>
        </li>
      )}
      {items.map((member) => (
        <StaffRow key={member.user.id} {...member} />
      ))}
    </ul>
  )
  return (
    <Section title={t('setup.staff.title')} description={t('setup.staff.hint')}>
      <Stack>
        <ListState list={list} empty={members([])}>
          {members}
        </ListState>
        {!useUser().confinement && <AppointForm />}
      </Stack>
    </Section>
  )
}
