import { Button, Group, Stack, Textarea } from '@mantine/core'
import { IconPlayerPlay, IconUpload } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '../../../src/contracts/judge/problems.ts'
import type { MAX_RUN_INPUT_BYTES } from '../../../src/contracts/judge/runs.ts'
import { useSession } from '../../kit/session.ts'
import type { Attempts } from './use-attempts.ts'
import { useTextFile } from './use-text-file.tsx'
import classes from './workspace.module.css'

const maxInputBytes: typeof MAX_RUN_INPUT_BYTES = 262_144

interface OwnInputProps {
  problem: Problem
  attempts: Attempts
  onRun: () => void
}

export function OwnInput({ problem, attempts, onRun }: OwnInputProps): ReactNode {
  const { t } = useTranslation('judge')
  const { user } = useSession()
  const file = useTextFile(maxInputBytes, (text) => void attempts.setInput(text))
  return (
    <Stack gap={4} className={classes.dropZone} {...file.dropProps}>
      <Textarea
        label={problem.input_file ?? t('run.stdin')}
        description={problem.is_interactive && t('run.interactive')}
        classNames={{ input: classes.ownInput }}
        rows={4}
        resize="vertical"
        wrap="off"
        spellCheck={false}
        autoCapitalize="off"
        value={attempts.input}
        onChange={(event) => attempts.setInput(event.currentTarget.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && onRun()}
      />
      {file.element}
      <Group justify="space-between" gap={4}>
        <Button
          variant="subtle"
          size="xs"
          px={8}
          leftSection={<IconUpload size={16} aria-hidden />}
          onClick={file.choose}
        >
          {t('file.openInput')}
        </Button>
        {user && (
          <Button variant="default" size="xs" leftSection={<IconPlayerPlay size={16} aria-hidden />} onClick={onRun}>
            {t('run.run')}
          </Button>
        )}
      </Group>
    </Stack>
  )
}
