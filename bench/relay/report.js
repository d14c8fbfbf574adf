import { median } from './statistics.js'
import { rows } from './targets.js'

const servers = { stockpot: 'Stockpot', baseline: 'baseline', stock: 'y-websocket', hocuspocus: 'Hocuspocus' }

export const show = (value) => Number(value.toPrecision(value < 100 ? 2 : 3)).toLocaleString('en')

function summary(results, { workload, server, figure }) {
  const runs = results[workload]?.[server]
  if (!runs) return undefined
  const failure = runs.find((run) => run.failure)?.failure
  if (failure) return { failure }
  const values = runs.map((run) => run[figure])
  const saturated = [...new Set(runs.flatMap((run) => run.saturated ?? []))]
  return { median: median(values), min: Math.min(...values), max: Math.max(...values), runs: runs.length, saturated }
}

function verdictOf({ must, aim, more }, value) {
  if (must === undefined || value === undefined) return ''
  const reaches = (bound) => (more ? value >= bound : value <= bound)
  return reaches(aim) ? 'aim met' : reaches(must) ? 'met' : 'MISSED'
}

/** Each row that was measured, with every server's median and range, and how Stockpot's stands to its targets. */
export function summarize(results) {
  return rows.flatMap((row) => {
    const { workload, figure, label, unit, against, less, more, recorded } = row
    const figures = Object.fromEntries(
      Object.keys(servers).map((server) => [server, summary(results, { workload, figure, server })]),
    )
    const ours = figures.stockpot?.median
    if (!figures.stockpot) return []
    const measured = against && summary(results, { workload, figure, server: 'stockpot', ...against })
    const base = measured ?? (recorded && { name: 'recorded', median: recorded, saturated: [] })
    const other = base && (against.name ?? base.name) && { name: against.name, ...base }
    // A ratio is shown, and judged, the way that its target is stated.
    const ratio = ours !== undefined && base?.median ? (less ? base.median / ours : ours / base.median) : undefined
    const times = (value) => `${show(value)}${against ? '×' : ` ${unit}`}${less ? ' less' : ''}`
    return {
      label,
      unit,
      more,
      ...figures,
      other,
      ratio: ratio === undefined ? '' : times(ratio),
      targets: row.must === undefined ? '' : `${times(row.must)}, ${times(row.aim)}`,
      verdict: verdictOf({ ...row, more: more || less }, against ? ratio : ours),
    }
  })
}

function cell(figure, unit) {
  if (!figure) return ''
  if (figure.failure) return 'failed'
  const range = figure.runs > 1 ? ` (${show(figure.min)}–${show(figure.max)})` : ''
  const signs = figure.saturated.map((who) => (who === 'server' ? ' †' : ' ‡')).join('')
  return `${figure.name ? `${figure.name}: ` : ''}${show(figure.median)}${unit && ` ${unit}`}${range}${signs}`
}

export function table(summaries) {
  const shown = Object.keys(servers).filter((server) => summaries.some((row) => row[server]))
  const head = ['workload', ...shown.map((server) => servers[server]), 'against', 'ratio', 'must, aim', 'target']
  const lines = [
    head,
    head.map(() => '---'),
    ...summaries.map((row) => [
      row.label,
      ...[...shown, 'other'].map((key) => cell(row[key], row.unit)),
      row.ratio,
      row.targets,
      row.verdict,
    ]),
  ]
  return `${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n\n† The server was saturated. ‡ The driver was.`
}

/** Bars for the rows with a target and a peer, each row to its own scale. */
export function chart(summaries) {
  const colors = { stockpot: '#b4471f', baseline: '#dba58f', stock: '#7a8b99', hocuspocus: '#b9c3cb', other: '#7a8b99' }
  const parts = []
  let y = 12
  for (const row of summaries.filter(
    ({ verdict, other, stock, hocuspocus }) => verdict && (stock || hocuspocus || other?.name === 'ripgrep'),
  )) {
    const bars = Object.keys(colors).filter((key) => row[key]?.median !== undefined)
    const longest = Math.max(...bars.map((key) => row[key].median))
    y += 22
    parts.push(
      `<text x="16" y="${y}" font-weight="600">${row.label.replaceAll('`', '')}${row.more ? ' (longer is better)' : ''}</text>`,
    )
    for (const key of bars) {
      const width = Math.max(1, Math.round((480 * row[key].median) / longest))
      y += 17
      parts.push(
        `<text x="112" y="${y}" text-anchor="end">${servers[key] ?? row[key].name}</text>`,
        `<rect x="120" y="${y - 10}" width="${width}" height="12" rx="2" fill="${colors[key]}"/>`,
        `<text x="${126 + width}" y="${y}">${show(row[key].median)} ${row.unit}</text>`,
      )
    }
    y += 4
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 ${y + 16}" font-family="system-ui, sans-serif" font-size="12" fill="#222">
<title>Stockpot beside its peers. Shorter is better.</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="684" y="20" text-anchor="end" fill="#666">Medians. Shorter is better.</text>
${parts.join('\n')}
</svg>
`
}
