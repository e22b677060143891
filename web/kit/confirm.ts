import { createStore } from './store.ts'

export interface Question {
  title: string
  message: string
  /** The label of the button that goes ahead: a verb, not "OK". */
  action: string
  /** True unless given: the button is red. */
  isDestructive?: boolean
}

export const openQuestion = createStore<(Question & { answer: (yes: boolean) => void }) | undefined>(undefined)

/** Resolves to whether the reader went ahead. */
export function askToConfirm(question: Question): Promise<boolean> {
  openQuestion.get()?.answer(false)
  return new Promise((resolve) => {
    openQuestion.set({
      ...question,
      answer(yes) {
        openQuestion.set(undefined)
        resolve(yes)
      },
    })
  })
}
