import { Button, type ButtonProps } from '@mantine/core'
import { IconShare } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { showDialog } from '../dialog.ts'
import { loadingWith } from '../i18n.ts'
import { useSession } from '../session.ts'
import { toastError } from '../toast.ts'
import type { SharedThing } from './thing.ts'

const withTexts = loadingWith('share', {
  en: async () => (await import('./locales/en.ts')).en,
  ja: async () => (await import('./locales/ja.ts')).ja,
})

/** The dialog and the QR encoder load at the first use. */
export function openShare(thing: SharedThing): void {
  withTexts(import('./share-dialog.tsx')).then(
    ({ ShareDialog }) => showDialog((close) => <ShareDialog thing={thing} onClose={close} />),
    toastError,
  )
}

/** Absent for someone who is confined to a contest or an exam. */
export function ShareButton({ thing, ...look }: { thing: SharedThing } & ButtonProps): ReactNode {
  const { t } = useTranslation()
  if (useSession().user?.confinement) return null
  return (
    <Button
      variant="default"
      flex="none"
      leftSection={<IconShare size={15} aria-hidden />}
      {...look}
      onClick={() => openShare(thing)}
    >
      {t('share')}
    </Button>
  )
}
