const REDRAW_MS = 80
const WIDEST = 30
const ERASE_LINE = '\r\x1b[K'

export interface ProgressBar {
  show(done: number, total: number): void
  /** Takes the bar off the screen. It comes back with the next `show`. */
  end(): void
}

/** A bar on stderr, if that is a terminal. */
export function progressBar(label: string, stream: NodeJS.WriteStream = process.stderr): ProgressBar {
  let drawnAt = -Infinity
  return {
    show(done, total) {
      if (!stream.isTTY || total === 0 || (done < total && performance.now() - drawnAt < REDRAW_MS)) return
      drawnAt = performance.now()
      const figures = `${done.toLocaleString('en')}/${total.toLocaleString('en')}`
      const width = Math.max(0, Math.min(WIDEST, (stream.columns || 80) - label.length - figures.length - 3))
      const filled = Math.floor(width * Math.min(1, done / total))
      stream.write(`${ERASE_LINE}${label} ${'█'.repeat(filled)}${'░'.repeat(width - filled)} ${figures}`)
    },
    end() {
      if (drawnAt > 0) stream.write(ERASE_LINE)
      drawnAt = -Infinity
    },
  }
}
