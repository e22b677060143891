import { Box, type MantineColorScheme, Text, useComputedColorScheme, useMantineColorScheme } from '@mantine/core'
import {
  IconLanguage,
  IconLogout,
  IconMessages,
  IconMoon,
  IconSettings,
  IconShieldCog,
  IconSpeakerphone,
  IconSun,
  IconUser,
} from '@tabler/icons-react'
import { Link, useNavigate } from '@tanstack/react-router'
import { type ReactNode, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import type { Me } from '../../src/contracts/accounts.ts'
import { PersonAvatar } from '../kit/avatar.tsx'
import { chooseLanguage, LANGUAGES, type Language, useLanguage } from '../kit/i18n.ts'
import { logOut } from '../kit/session.ts'
import { toastError } from '../kit/toast.ts'
import { useModules } from '../kit/web-module.ts'
import { HeaderMenu, loadMenuScript } from './header-menu.tsx'

export function LanguageMenu(): ReactNode {
  const { t } = useTranslation()
  const language = useLanguage()
  return (
    <HeaderMenu width={160} label={t('language')} icon={<IconLanguage size={20} stroke={1.6} aria-hidden />}>
      {(Menu) => (
        <Menu.RadioGroup value={language} onChange={(code) => chooseLanguage(code as Language).catch(toastError)}>
          {Object.entries(LANGUAGES).map(([code, name]) => (
            <Menu.RadioItem key={code} value={code} lang={code} closeMenuOnClick>
              {name}
            </Menu.RadioItem>
          ))}
        </Menu.RadioGroup>
      )}
    </HeaderMenu>
  )
}

export function ColorSchemeMenu(): ReactNode {
  const { t } = useTranslation()
  const { colorScheme, setColorScheme } = useMantineColorScheme()
  const Picture = useComputedColorScheme('light', { getInitialValueInEffect: false }) === 'dark' ? IconMoon : IconSun
  return (
    <HeaderMenu width={200} label={t('scheme.title')} icon={<Picture size={20} stroke={1.6} aria-hidden />}>
      {(Menu) => (
        <Menu.RadioGroup value={colorScheme} onChange={(scheme) => setColorScheme(scheme as MantineColorScheme)}>
          {(['light', 'dark', 'auto'] as const).map((scheme) => (
            <Menu.RadioItem key={scheme} value={scheme} closeMenuOnClick>
              {t(`scheme.${scheme}`)}
            </Menu.RadioItem>
          ))}
        </Menu.RadioGroup>
      )}
    </HeaderMenu>
  )
}

function UserAvatar({ user }: { user: Me }): ReactNode {
  const OwnAvatar = useModules().find((module) => module.OwnAvatar)?.OwnAvatar
  if (OwnAvatar && !user.confinement) return <OwnAvatar user={user} size={32} />
  return <PersonAvatar person={user} size={32} />
}

export function UserMenu({ user }: { user: Me }): ReactNode {
  const { t } = useTranslation()
  const navigate = useNavigate()
  // Fetched ahead, so that logging out does not depend on a script that an upgrade has since removed.
  useEffect(() => void loadMenuScript().catch(() => {}), [])
  // Home first: the login page would otherwise offer this user's page to whoever comes next.
  const leave = (): Promise<void> => navigate({ to: '/' }).then(logOut).catch(toastError)
  async function leaveContest(): Promise<void> {
    const { askToConfirm } = await import('../kit/confirm.ts')
    const place = user.confinement?.startsWith('exam:') ? 'leaveExam' : 'leave'
    if (await askToConfirm({ title: t(`${place}.title`), message: t(`${place}.message`), action: t('logOut') }))
      await logOut()
  }
  return (
    <HeaderMenu
      width={230}
      label={t('accountMenu')}
      icon={<UserAvatar user={user} />}
      buttonProps={{ variant: 'transparent', size: 36, radius: 'xl', ml: 6 }}
    >
      {(Menu) => (
        <>
          <Box px="sm" py={6}>
            <Text size="sm" fw={600} truncate>
              {user.display_name}
            </Text>
            <Text size="xs" c="dimmed" truncate>
              @{user.username}
            </Text>
          </Box>
          <Menu.Divider />
          {!user.confinement && (
            <>
              <Menu.Item
                component={Link}
                to={`/people/${user.username}`}
                leftSection={<IconUser size={16} aria-hidden />}
              >
                {t('profile')}
              </Menu.Item>
              <Menu.Item component={Link} to="/settings" leftSection={<IconSettings size={16} aria-hidden />}>
                {t('settings')}
              </Menu.Item>
              <Menu.Item component={Link} to="/messages" leftSection={<IconMessages size={16} aria-hidden />}>
                {t('messages')}
              </Menu.Item>
              <Menu.Item component={Link} to="/announcements" leftSection={<IconSpeakerphone size={16} aria-hidden />}>
                {t('announcements')}
              </Menu.Item>
            </>
          )}
          {user.role === 'admin' && (
            <Menu.Item component={Link} to="/admin" leftSection={<IconShieldCog size={16} aria-hidden />}>
              {t('administration')}
            </Menu.Item>
          )}
          <Menu.Item
            onClick={user.confinement ? () => leaveContest().catch(toastError) : leave}
            leftSection={<IconLogout size={16} aria-hidden />}
          >
            {t('logOut')}
          </Menu.Item>
        </>
      )}
    </HeaderMenu>
  )
}
