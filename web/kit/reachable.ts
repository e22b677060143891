/** Whether only the server's own machine can open it. */
export function isLocalOnly(url: string): boolean {
  return ['127.0.0.1', 'localhost', '0.0.0.0', '[::]', '[::1]'].includes(new URL(url).hostname)
}

/** The public address may be left at its default, which is a local one. */
export function addressToPrint(url: string): string {
  const { pathname, hash } = new URL(url)
  return isLocalOnly(url) ? location.origin + pathname + hash : url
}
