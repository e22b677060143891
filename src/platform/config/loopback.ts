/** Whether a URL's host is this machine, so that nothing sent to it crosses a network. */
export function isLoopbackHost(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/i.test(hostname)
}
