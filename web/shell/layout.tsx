import { IconLock } from '@tabler/icons-react'
import { Outlet, useMatches, useNavigate, useRouter } from '@tanstack/react-router'
import { type ComponentType, lazy, type ReactNode, Suspense, useEffect, useEffectEvent, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import type { Site } from '../../src/contracts/site.ts'
import { loadAdminNav } from '../admin/index.ts'
import { ButtonLink } from '../kit/links.tsx'
import { useReturnSearch } from '../kit/login-button.tsx'
import { useTitle } from '../kit/page.tsx'
import { sessionKey, useSession } from '../kit/session.ts'
import { useSite } from '../kit/site.ts'
import { EmptyState } from '../kit/states.tsx'
import { homeOf, mayOpen, useIsLockedOut } from './confinement.ts'
import { Header } from './header.tsx'
import classes from './layout.module.css'
import { OpenDialog, Toasts } from './overlays.tsx'

/** A page does without either when its script cannot be fetched. */
const AdminNav = lazy<ComponentType>(() =>
  loadAdminNav().then(
    (script) => ({ default: script.AdminNav }),
    () => ({ default: () => null }),
  ),
)
const SiteNotice = lazy<ComponentType<{ notice: NonNullable<Site['notice']> }>>(() =>
  import('./site-notice.tsx').then(
    (script) => ({ default: script.SiteNotice }),
    () => ({ default: () => null }),
  ),
)

function AdminFrame(): ReactNode {
  return (
    <div className={classes.admin}>
      <Suspense fallback={<div />}>
        <AdminNav />
      </Suspense>
      <div className={classes.adminPage}>
        <Outlet />
      </div>
    </div>
  )
}

function RedirectToLogin(): ReactNode {
  const navigate = useNavigate()
  const search = useReturnSearch()
  const redirect = useEffectEvent(() => void navigate({ to: '/login', search, replace: true }))
  useEffect(() => redirect(), [])
  return null
}

function RedirectHome({ to }: { to: string }): ReactNode {
  const navigate = useNavigate()
  useEffect(() => void navigate({ to, replace: true }), [navigate, to])
  return null
}

function ForbiddenPage(): ReactNode {
  const { t } = useTranslation()
  useTitle(t('forbidden.title'))
  return (
    <EmptyState
      isPage
      icon={IconLock}
      title={t('forbidden.title')}
      description={t('forbidden.description')}
      action={<ButtonLink to="/">{t('goHome')}</ButtonLink>}
    />
  )
}

export function Layout(): ReactNode {
  const { t } = useTranslation()
  const { user, can } = useSession()
  const router = useRouter()
  const main = useRef<HTMLElement>(null)
  const matches = useMatches()
  const declared = matches.map((match) => match.staticData)
  const isAllowed = !useIsLockedOut(user, matches) && declared.every(({ access }) => can(access))
  const { notice } = useSite()
  const isAdminPage =
    isAllowed && can('admin') && declared.some(({ access, isAdministered }) => access === 'admin' || isAdministered)
  const layout = isAdminPage ? 'admin' : declared.findLast((each) => each.layout)?.layout
  const page = isAdminPage ? <AdminFrame /> : <Outlet />
  const refusal = user ? <ForbiddenPage /> : <RedirectToLogin />

  // As after a page load, the keyboard and a screen reader go on from the new page, unless it took the focus itself.
  useEffect(
    () =>
      router.subscribe('onRendered', ({ fromLocation, pathChanged }) => {
        if (fromLocation && pathChanged && !main.current?.contains(document.activeElement)) {
          main.current?.focus({ preventScroll: true })
        }
      }),
    [router],
  )

  return (
    <>
      {(layout !== 'bare' || !isAllowed) && (
        <>
          <a href="#main" className={classes.skipLink}>
            {t('skipToContent')}
          </a>
          <Header />
          <Suspense>{notice && <SiteNotice notice={notice} />}</Suspense>
        </>
      )}
      {/* Keyed, so that nothing of one user's page is left for the next, or for an exam. */}
      <main key={sessionKey(user)} id="main" ref={main} tabIndex={-1} className={classes.main} data-layout={layout}>
        {!mayOpen(user, matches) ? <RedirectHome to={homeOf(user)} /> : isAllowed ? page : refusal}
        <OpenDialog />
      </main>
      <Toasts />
    </>
  )
}
