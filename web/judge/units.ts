const KB_PER_MB = 1024

export function formatMemory(memoryKb: number): string {
  // In QuickJS a small program needs next to nothing, and "0 MiB" would read as a fault.
  return `${Number((memoryKb / KB_PER_MB).toFixed(1)) || '< 0.1'} MiB`
}

export function formatRunTime(timeMs: number): string {
  return `${timeMs} ms`
}

export function formatScore(score: number, maxScore: number | null): string {
  return maxScore === null ? `${score}` : `${score} / ${maxScore}`
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${Math.round(bytes)} B`
  return bytes < 1024 * KB_PER_MB ? `${Math.round(bytes / 1024)} KiB` : formatMemory(bytes / 1024)
}
