import { MantineProvider, type MantineThemeOverride } from '@mantine/core'
import { QueryClientProvider } from '@tanstack/react-query'
import { RouterProvider } from '@tanstack/react-router'
import { type ReactNode, useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import { styleNonce } from '../kit/nonce.ts'
import { queryClient } from '../kit/query-client.ts'
import { ModulesContext } from '../kit/web-module.ts'
import { ErrorPage } from './error-page.tsx'
import type { Started } from './start.ts'
import { cssVariables, theme } from './theme.ts'

/** Names, in the reader's language, the buttons that Mantine adds by itself. */
function useLabelledTheme(): MantineThemeOverride {
  const { t } = useTranslation()
  return useMemo(() => {
    const closable = { defaultProps: { closeButtonProps: { 'aria-label': t('close') } } }
    const password = { defaultProps: { visibilityToggleButtonProps: { 'aria-label': t('showTyped') } } }
    return { ...theme, components: { ...theme.components, Modal: closable, Drawer: closable, PasswordInput: password } }
  }, [t])
}

export function App({ started }: { started: Started }): ReactNode {
  return (
    <MantineProvider
      theme={useLabelledTheme()}
      cssVariablesResolver={cssVariables}
      defaultColorScheme="auto"
      getStyleNonce={() => styleNonce}
    >
      {'error' in started ? (
        <main>
          <ErrorPage error={started.error} />
        </main>
      ) : (
        <QueryClientProvider client={queryClient}>
          <ModulesContext value={started.modules}>
            <RouterProvider router={started.router} />
          </ModulesContext>
        </QueryClientProvider>
      )}
    </MantineProvider>
  )
}
