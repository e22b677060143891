/** Safari ends the composition before it sends the key, and marks the key only with this code. */
const IME_KEY_CODE = 229

/** The Enter that accepts an input method's text reaches no handler and submits no form, on any page. */
export function ignoreComposingKeys(): void {
  let isAccepting = false
  const first = { capture: true }

  addEventListener(
    'keydown',
    (event) => {
      isAccepting = event.key === 'Enter' && (event.isComposing || event.keyCode === IME_KEY_CODE)
      if (isAccepting) event.stopImmediatePropagation()
    },
    first,
  )
  for (const type of ['keyup', 'pointerdown']) {
    addEventListener(
      type,
      () => {
        isAccepting = false
      },
      first,
    )
  }
  addEventListener(
    'submit',
    (event) => {
      if (!isAccepting) return
      isAccepting = false
      event.preventDefault()
      event.stopImmediatePropagation()
    },
    first,
  )
}
