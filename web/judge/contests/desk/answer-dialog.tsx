import { Button, Checkbox, Group, Modal, Textarea } from '@mantine/core'
import { useForm } from '@mantine/form'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { MAX_CLARIFICATION_LENGTH } from '../../../../src/contracts/judge/contests/desk-limits.ts'
import { ApiError, api, apiPath } from '../../../kit/api.ts'
import { useDraft } from '../../../kit/draft.ts'
import { ApiForm, required } from '../../../kit/form.tsx'
import { FormActions } from '../../../kit/form-actions.tsx'
import { toast } from '../../../kit/toast.ts'
import { Quote } from './message.tsx'
import { refreshDesk } from './use-desk.ts'

const READY_ANSWERS = ['yes', 'no', 'noComment', 'readStatement'] as const

interface AnswerDialogProps {
  contestId: string
  question: { id: string; text: string }
  isAnswered: boolean
  onClose(): void
}

export function AnswerDialog({ contestId, question, isAnswered, onClose }: AnswerDialogProps): ReactNode {
  const { t } = useTranslation('contests')
  const [isFollowUp, setIsFollowUp] = useState(isAnswered)
  const [draft, saveDraft, discardDraft] = useDraft(`contest-answer:${question.id}`, '')
  const form = useForm({
    initialValues: { text: draft, is_public: false, question_text: question.text },
    validate: { text: required, question_text: (text, { is_public }) => (is_public ? required(text) : null) },
    onValuesChange: ({ text }) => saveDraft(text),
  })

  async function send({ text, is_public, question_text }: typeof form.values): Promise<void> {
    const body = { text, is_public, is_follow_up: isFollowUp, ...(is_public && { question_text }) }
    try {
      await api.post(apiPath`/contests/${contestId}/clarifications/${question.id}/answers`, body)
    } catch (error) {
      if (error instanceof ApiError && error.code === 'clarification_answered') setIsFollowUp(true)
      throw error
    } finally {
      void refreshDesk(contestId)
    }
    discardDraft()
    toast(t('desk.answer.sent'))
    onClose()
  }

  return (
    <Modal
      opened
      onClose={onClose}
      title={t(isFollowUp ? 'desk.answer.again' : 'desk.answer.title')}
      size="lg"
      centered
      closeOnClickOutside={false}
    >
      <ApiForm form={form} onSubmit={send}>
        <Quote text={question.text} />
        <Textarea
          label={t('desk.answer.text')}
          rows={4}
          resize="vertical"
          maxLength={MAX_CLARIFICATION_LENGTH}
          data-autofocus
          {...form.getInputProps('text')}
        />
        <Group gap="xs" role="group" aria-label={t('desk.answer.ready')}>
          {READY_ANSWERS.map((name) => (
            <Button
              key={name}
              variant="default"
              size="xs"
              onClick={() => form.setFieldValue('text', t(`desk.answer.${name}`))}
            >
              {t(`desk.answer.${name}`)}
            </Button>
          ))}
        </Group>
        <Checkbox
          label={t('desk.answer.toAll')}
          description={t('desk.answer.toAllHint')}
          {...form.getInputProps('is_public', { type: 'checkbox' })}
        />
        {form.values.is_public && (
          <Textarea
            label={t('desk.answer.wording')}
            description={t('desk.answer.wordingHint')}
            rows={3}
            resize="vertical"
            maxLength={MAX_CLARIFICATION_LENGTH}
            {...form.getInputProps('question_text')}
          />
        )}
        <FormActions
          submitLabel={t(form.values.is_public ? 'desk.answer.sendToAll' : 'desk.answer.sendToOne')}
          isSubmitting={form.submitting}
          onCancel={onClose}
        />
      </ApiForm>
    </Modal>
  )
}
