import { Card, Group, SimpleGrid, Stack, Text, ThemeIcon, Title } from '@mantine/core'
import { IconChartBar, IconQrcode, IconRoute, IconWorld } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Link } from '../../../src/contracts/links/links.ts'
import { useDraft } from '../../kit/draft.ts'
import { ButtonLink } from '../../kit/links.tsx'
import { LoginButton, useReturnSearch } from '../../kit/login-button.tsx'
import { useTitle } from '../../kit/page.tsx'
import { useSite } from '../../kit/site.ts'
import { QueryState } from '../../kit/states.tsx'
import { readableUrl } from '../addresses.ts'
import { useAllowance } from '../domains/allowance.tsx'
import { CreateForm } from './form/create-form.tsx'
import { Created } from './form/created.tsx'

const KEPT_LINKS = 5
const FEATURES = [
  { name: 'stats', icon: IconChartBar },
  { name: 'names', icon: IconWorld },
  { name: 'qr', icon: IconQrcode },
  { name: 'control', icon: IconRoute },
] as const

/** The server keeps no list for a guest, so this browser keeps their last few links. */
function GuestForm(): ReactNode {
  const { t } = useTranslation('links')
  const [made, setMade] = useDraft<Link[]>('links:guest', [])
  const keep = (link: Link): void =>
    setMade([link, ...made.filter(({ short_url }) => short_url !== link.short_url)].slice(0, KEPT_LINKS))
  return (
    <Card component="section" aria-label={t('form.heading')}>
      <CreateForm onCreated={keep} />
      <div role="status" aria-atomic="false">
        {made.map((link) => (
          <Created key={link.short_url} link={link} caption={readableUrl(link.original_url)} />
        ))}
      </div>
      <Text size="xs" c="dimmed" mt="sm">
        {t('guest.limits')}
      </Text>
    </Card>
  )
}

export function GuestPage(): ReactNode {
  const { t } = useTranslation(['links', 'shell'])
  const isOpen = useSite().registration === 'open'
  const search = useReturnSearch()
  useTitle(t('name'))
  return (
    <Stack gap="xl" maw={720} mx="auto" pt={{ base: 8, sm: 40 }}>
      <Stack ta="center" gap="xs">
        <Title order={1} fz={{ base: 28, sm: 38 }}>
          {t('name')}
        </Title>
        <Text c="dimmed" size="lg" textWrap="balance">
          {t('tagline')}
        </Text>
      </Stack>
      <QueryState query={useAllowance()}>{({ may_create }) => may_create && <GuestForm />}</QueryState>
      <Group gap="sm" justify="center">
        {isOpen && (
          <ButtonLink to="/register" search={search} size="md">
            {t('shell:register')}
          </ButtonLink>
        )}
        <LoginButton size="md" variant={isOpen ? 'default' : 'filled'} />
      </Group>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="lg">
        {FEATURES.map(({ name, icon: Picture }) => (
          <Group key={name} gap="sm" wrap="nowrap" align="flex-start">
            <ThemeIcon variant="light" size={36}>
              <Picture size={20} stroke={1.7} aria-hidden />
            </ThemeIcon>
            <div>
              <Title order={2} size="h4">
                {t(`guest.${name}.title`)}
              </Title>
              <Text size="sm" c="dimmed">
                {t(`guest.${name}.text`)}
              </Text>
            </div>
          </Group>
        ))}
      </SimpleGrid>
    </Stack>
  )
}
