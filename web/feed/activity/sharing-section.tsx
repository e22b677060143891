import { Stack, Switch, Text } from '@mantine/core'
import { useMutation, useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ActivitySharing, ActivitySharingChange } from '../../../src/contracts/activity.ts'
import { api } from '../../kit/api.ts'
import { queryClient } from '../../kit/query-client.ts'
import { Section } from '../../kit/section.tsx'
import { useIsFilled } from '../../kit/slot.tsx'
import { QueryState } from '../../kit/states.tsx'
import { toast, toastError } from '../../kit/toast.ts'

const PATH = '/me/activity-sharing'
const KEY = ['feed', 'activity-sharing']

function Choice({ name, isOn }: { name: keyof ActivitySharing; isOn: boolean }): ReactNode {
  const { t } = useTranslation('feed')
  const { mutate, isPending, variables } = useMutation({
    // One after another, so that the last press is what stays.
    scope: { id: PATH },
    mutationFn: (change: ActivitySharingChange) => api.patch<ActivitySharing>(PATH, change),
    onSuccess(saved) {
      queryClient.setQueryData(KEY, saved)
      toast(t(saved[name] ? 'activity.started' : 'activity.stopped'))
    },
    onError: toastError,
  })
  return (
    <Switch
      label={t(`activity.${name}`)}
      description={t(`activity.${name}Hint`)}
      checked={(isPending ? variables[name] : undefined) ?? isOn}
      onChange={({ currentTarget }) => mutate({ [name]: currentTarget.checked })}
    />
  )
}

function Choices(): ReactNode {
  const { t } = useTranslation('feed')
  const query = useQuery({ queryKey: KEY, queryFn: () => api.get<ActivitySharing>(PATH) })
  return (
    <Section title={t('activity.title')} description={t('activity.description')}>
      <QueryState query={query}>
        {({ solves, results }) => (
          <Stack>
            <Choice name="solves" isOn={solves} />
            <Choice name="results" isOn={results} />
            <Text size="xs" c="dimmed">
              {t('activity.note')}
            </Text>
          </Stack>
        )}
      </QueryState>
    </Section>
  )
}

export function SharingSection(): ReactNode {
  return useIsFilled('postCard') ? <Choices /> : null
}
