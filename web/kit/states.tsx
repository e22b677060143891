import { Button, Center, Loader, Stack, Text, ThemeIcon, Title, VisuallyHidden } from '@mantine/core'
import { type Icon, IconAlertTriangle, IconInbox, IconMapQuestion } from '@tabler/icons-react'
import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { errorText } from './error-text.ts'
import { ApiError } from './http.ts'
import { ButtonLink } from './links.tsx'
import { useTitle } from './page.tsx'

export function LoadingState(): ReactNode {
  const { t } = useTranslation()
  return (
    <Center role="status" py={48} className="appear-late">
      <Loader size="sm" />
      <VisuallyHidden>{t('loading')}</VisuallyHidden>
    </Center>
  )
}

interface EmptyStateProps {
  icon?: Icon
  title: string
  /** Say what to do next. */
  description?: ReactNode
  action?: ReactNode
  color?: string
  /** The state is all that the page shows, so its title is the page's heading. */
  isPage?: boolean
}

export function EmptyState(props: EmptyStateProps): ReactNode {
  const { icon: Picture = IconInbox, title, description, action, color = 'gray', isPage } = props
  return (
    <Stack className="by-phrase" align="center" ta="center" gap={6} py={isPage ? 72 : 36} px="md">
      <ThemeIcon variant="light" color={color} size={48} radius="xl" mb={6}>
        <Picture size={24} stroke={1.6} aria-hidden />
      </ThemeIcon>
      {isPage ? <Title order={1}>{title}</Title> : <Text fw={600}>{title}</Text>}
      {description && (
        <Text component="div" c="dimmed" size="sm" maw={440} textWrap="balance">
          {description}
        </Text>
      )}
      {action && <Center mt="sm">{action}</Center>}
    </Stack>
  )
}

export function ErrorState({ error, onRetry }: { error: unknown; onRetry?: () => void }): ReactNode {
  const { t } = useTranslation()
  const retry = onRetry && (
    <Button variant="default" onClick={() => onRetry()}>
      {t('retry')}
    </Button>
  )
  return (
    <div role="alert">
      <EmptyState
        icon={IconAlertTriangle}
        color="red"
        title={t('loadFailed')}
        description={errorText(error)}
        action={retry}
      />
    </div>
  )
}

export function NotFoundPage(): ReactNode {
  const { t } = useTranslation()
  useTitle(t('notFound.title'))
  return (
    <EmptyState
      isPage
      icon={IconMapQuestion}
      title={t('notFound.title')}
      description={t('notFound.description')}
      action={<ButtonLink to="/">{t('goHome')}</ButtonLink>}
    />
  )
}

/** The server says that the reader may not have this, so what was loaded earlier must go too. */
export function isWithdrawn(error: unknown): boolean {
  return error instanceof ApiError && [401, 403, 404].includes(error.status)
}

interface QueryStateProps<Data> {
  query: UseQueryResult<Data>
  /** The query is the page's subject, so a 404 shows the not-found page. */
  isPage?: boolean
  children: (data: Data) => ReactNode
}

/** The loading and error states of one query. Data stays in view when only a later refetch fails. */
export function QueryState<Data>({ query, isPage, children }: QueryStateProps<Data>): ReactNode {
  const { data, error } = query
  if (data !== undefined && !isWithdrawn(error)) return children(data)
  if (!error) return <LoadingState />
  if (isPage && error instanceof ApiError && error.status === 404) return <NotFoundPage />
  return <ErrorState error={error} onRetry={query.refetch} />
}
