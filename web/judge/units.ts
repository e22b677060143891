const KB_PER_MB = 1024

export function formatMemory(memoryKb: number): string {
  return `${Number((memoryKb / KB_PER_MB).toFixed(1))} MiB`
}

export function formatRunTime(timeMs: number): string {
  return `${timeMs} ms`
}
