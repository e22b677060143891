import { Button, Group, Stack, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { JoinCode } from '../../../../src/contracts/judge/courses/members.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { CopyButton } from '../../../kit/copy-button.tsx'
import { addressToPrint } from '../../../kit/reachable.ts'
import { Section } from '../../../kit/section.tsx'
import { ShareButton } from '../../../kit/share/share-button.tsx'
import { QueryState } from '../../../kit/states.tsx'
import { toastError } from '../../../kit/toast.ts'
import { saveCourse } from '../setup/save.ts'
import { courseKey, maySetUp, useCourse } from '../use-course.tsx'

const grouped = (code: string): string => code.replace(/.{4}(?=.)/g, '$&-')

function Code({ code, url }: JoinCode): ReactNode {
  const { t } = useTranslation('courses')
  const course = useCourse()
  async function act(deed: 'open' | 'renew' | 'close'): Promise<void> {
    const action = t(`members.code.${deed}`)
    if (code && !(await askToConfirm({ title: action, message: t('members.code.warning'), action }))) return
    await saveCourse(course.id, deed === 'close' ? 'delete' : 'post', '/join-code')
  }
  const deeds = !maySetUp(course) ? [] : code ? (['renew', 'close'] as const) : (['open'] as const)
  return (
    <Stack gap="xs">
      {code && url ? (
        <>
          <Text ff="monospace" fz={26} fw={700} ta="center">
            {grouped(code)}
          </Text>
          <CopyButton value={addressToPrint(url)} label={t('members.code.copy')} withText />
          <ShareButton
            thing={{
              kind: 'course_invitation',
              id: course.id,
              path: `/courses/join#${code}`,
              title: course.title,
              code: grouped(code),
            }}
          />
        </>
      ) : (
        <Text size="sm">{t('members.code.closed')}</Text>
      )}
      <Group gap="xs" grow>
        {deeds.map((deed) => (
          <Button key={deed} variant="default" px="xs" onClick={() => act(deed).catch(toastError)}>
            {t(`members.code.${deed}`)}
          </Button>
        ))}
      </Group>
    </Stack>
  )
}

export function JoinCodeSection(): ReactNode {
  const { t } = useTranslation('courses')
  const { id } = useCourse()
  const query = useQuery({
    queryKey: [...courseKey(id, 'members'), 'code'],
    queryFn: () => api.get<JoinCode>(apiPath`/courses/${id}/join-code`),
  })
  return (
    <Section title={t('members.code.title')} description={t('members.code.hint')}>
      <QueryState query={query}>{(code) => <Code {...code} />}</QueryState>
    </Section>
  )
}
