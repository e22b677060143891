import { Box, Code, Group, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { findText } from '../kit/i18n.ts'
import classes from '../kit/rows.module.css'
import { Section } from '../kit/section.tsx'
import { useSite } from '../kit/site.ts'

const VARIABLES = {
  registration: ['TOKIBA_REGISTRATION=open|invite|closed'],
  mail: ['TOKIBA_SMTP_URL', 'TOKIBA_MAIL_FROM'],
  oidc: ['TOKIBA_OIDC_ISSUER', 'TOKIBA_OIDC_CLIENT_ID'],
  modules: ['TOKIBA_MODULES=judge,feed,links'],
}

/** What an admin looks for on a page, and can change only in the server's environment. */
export function ServerSettings(): ReactNode {
  const { t } = useTranslation('admin')
  const { registration, has_mail, oidc, modules } = useSite()
  const states = [
    ['registration', t(`server.registrations.${registration}`)],
    ['mail', t(has_mail ? 'server.hasMail' : 'server.noMail')],
    ['oidc', oidc?.name ?? t('server.noProvider')],
    ['modules', modules.map((module) => findText('name', {}, module)).join(', ')],
  ] as const
  return (
    <Section title={t('server.title')} description={t('server.description')}>
      <ul className={classes.rows}>
        {states.map(([name, state]) => (
          <li key={name} className={classes.row}>
            <Box flex="1 1 240px">
              <Text size="sm" fw={600}>
                {t(`server.${name}`)}
              </Text>
              <Text size="sm">{state}</Text>
            </Box>
            <Group gap={4} miw={0} style={{ overflowWrap: 'anywhere' }}>
              {VARIABLES[name].map((variable) => (
                <Code key={variable}>{variable}</Code>
              ))}
            </Group>
          </li>
        ))}
      </ul>
    </Section>
  )
}
