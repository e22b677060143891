/** The public address may be left at its default, which only the server's own machine can open. */
export function addressToPrint(url: string): string {
  const { hostname, pathname, hash } = new URL(url)
  return ['127.0.0.1', 'localhost', '0.0.0.0', '[::]', '[::1]'].includes(hostname)
    ? location.origin + pathname + hash
    : url
}
