import { ActionIcon, Box, Menu, NativeSelect, type NativeSelectProps, Text } from '@mantine/core'
import { IconDots } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { ProfileLink } from '../../../kit/profile-link.tsx'
import classes from '../../contests/setup/setup.module.css'
import { useClasses } from '../use-classes.ts'

/** A dialog is drawn outside the course's page, so it is told which course it is about. */
export interface DialogProps {
  courseId: string
  onClose(): void
}

interface NamedProps {
  name: string
  username?: string
  details: (string | undefined)[]
}

export function Named({ name, username, details }: NamedProps): ReactNode {
  return (
    <Box flex={1} miw={0} className={classes.wrapped}>
      <Text fw={600} size="sm">
        <bdi>{name}</bdi>
      </Text>
      <Text size="xs" c="dimmed">
        {username && <ProfileLink person={{ username }} />}
        {username && details.some(Boolean) && ' · '}
        {details.filter(Boolean).join(' · ')}
      </Text>
    </Box>
  )
}

export function RowMenu({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const { t } = useTranslation('courses')
  return (
    <Menu>
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" size={32} aria-label={t('members.actionsFor', { name })}>
          <IconDots size={18} aria-hidden />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>{children}</Menu.Dropdown>
    </Menu>
  )
}

/** Its value is empty for no class. */
export function ClassSelect({ courseId, ...rest }: { courseId: string } & NativeSelectProps): ReactNode {
  const { t } = useTranslation('courses')
  const choices = useClasses(courseId).map(({ id, name }) => ({ value: id, label: name }))
  if (choices.length === 0) return null
  return (
    <NativeSelect
      label={t('members.class')}
      data={[{ value: '', label: t('members.noClass') }, ...choices]}
      {...rest}
    />
  )
}
