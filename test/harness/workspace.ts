export const editorOf = (page) => page.getByRole('textbox', { name: /^(Source code|ソースコード)$/ })
export const verdictOf = (page, verdict) => page.getByRole('status').filter({ hasText: verdict })

export async function writeCode(page, source) {
  await editorOf(page).click()
  await page.keyboard.press('ControlOrMeta+a')
  await page.keyboard.insertText(source)
}
