export function isOwnMachine(url: string): boolean {
  return ['127.0.0.1', 'localhost', '0.0.0.0', '[::]', '[::1]'].includes(new URL(url).hostname)
}

/** The public address may be left at its default, which only the server's own machine can open. */
export function addressToPrint(url: string): string {
  const { pathname, hash } = new URL(url)
  return isOwnMachine(url) ? location.origin + pathname + hash : url
}
