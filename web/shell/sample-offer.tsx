import { Button, Card } from '@mantine/core'
import { IconSparkles } from '@tabler/icons-react'
import { useMutation, useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { DemoResult } from '../../src/contracts/site.ts'
import { api } from '../kit/api.ts'
import { loadSite } from '../kit/site.ts'
import { EmptyState } from '../kit/states.tsx'
import { toast, toastError } from '../kit/toast.ts'

export function SampleOffer(): ReactNode {
  const { t } = useTranslation()
  const queries = useQueryClient()
  const add = useMutation({
    mutationFn: () => api.post<DemoResult>('/admin/demo'),
    async onSuccess() {
      await Promise.all([loadSite(), queries.invalidateQueries()])
      toast(t('home.samplesAdded'))
    },
    onError: toastError,
  })
  return (
    <Card padding={0}>
      <EmptyState
        icon={IconSparkles}
        color="brand"
        title={t('home.emptyTitle')}
        description={t('home.emptyDescription')}
        action={
          <Button loading={add.isPending} onClick={() => add.mutate()}>
            {t('home.addSamples')}
          </Button>
        }
      />
    </Card>
  )
}
