import { Box, Group } from '@mantine/core'
import { IconMenu2 } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import { type ComponentType, lazy, type ReactNode, Suspense } from 'react'
import { useTranslation } from 'react-i18next'
import { findText } from '../kit/i18n.ts'
import { LoginButton } from '../kit/login-button.tsx'
import { useSession } from '../kit/session.ts'
import { useSiteName } from '../kit/site.ts'
import { useModules } from '../kit/web-module.ts'
import { homeOf } from './confinement.ts'
import { HeaderMenu } from './header-menu.tsx'
import classes from './layout.module.css'
import { Logo } from './logo.tsx'
import { ColorSchemeMenu, LanguageMenu, UserMenu } from './menus.tsx'

/** A guest's first page does without it, and so does the header when its script cannot be fetched. */
const Bell = lazy<ComponentType<{ userId: string }>>(() =>
  import('../site/bell.tsx').then(
    (script) => ({ default: script.Bell }),
    () => ({ default: () => null }),
  ),
)

export function Header(): ReactNode {
  const { t } = useTranslation()
  const { user, can } = useSession()
  const siteName = useSiteName()
  const items = useModules().flatMap(({ name, nav }) =>
    nav
      .filter(({ access }) => !user?.confinement && can(access))
      .map((item) => ({ ...item, label: findText(item.label, {}, name) })),
  )

  return (
    <header className={classes.header}>
      {items.length > 0 && (
        <HeaderMenu
          position="bottom-start"
          width={220}
          label={t('navigation')}
          icon={<IconMenu2 size={20} aria-hidden />}
          buttonProps={{ hiddenFrom: 'md' }}
        >
          {(Menu) =>
            items.map(({ to, label, icon: Picture }) => (
              <Menu.Item
                key={to}
                component={Link}
                to={to}
                className={classes.navItem}
                py={10}
                leftSection={<Picture size={18} aria-hidden />}
              >
                {label}
              </Menu.Item>
            ))
          }
        </HeaderMenu>
      )}
      <Link to={homeOf(user)} className={classes.brand}>
        <Logo size={28} />
        <span>{siteName}</span>
      </Link>
      <Group component="nav" aria-label={t('navigation')} visibleFrom="md" gap={2} wrap="nowrap">
        {items.map(({ to, label, icon: Picture }) => (
          <Link key={to} to={to} className={classes.navLink}>
            <Picture size={17} stroke={1.8} aria-hidden />
            {label}
          </Link>
        ))}
      </Group>
      <Group gap={2} ml="auto" wrap="nowrap">
        <LanguageMenu />
        <ColorSchemeMenu />
        {user && !user.confinement && (
          <Suspense fallback={<Box w={34} />}>
            <Bell userId={user.id} />
          </Suspense>
        )}
        {user ? <UserMenu user={user} /> : <LoginButton size="compact-sm" h={32} px={10} ml={4} />}
      </Group>
    </header>
  )
}
