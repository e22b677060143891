/** A `<style>` element made by a script needs this. Give it to CodeMirror as `EditorView.cspNonce.of(styleNonce)`. */
export const styleNonce = document.querySelector<HTMLMetaElement>('meta[property="csp-nonce"]')?.nonce ?? ''

// Where the scroll lock behind Mantine's dialogs looks for it.
Object.assign(globalThis, { __webpack_nonce__: styleNonce })
