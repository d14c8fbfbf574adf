// npm run bench -- extremes: documents and patterns built to be slow, at a tenth of the size limit and at the limit.
import { connect } from './api.js'
import { prose } from './notes.js'
import { show } from './report.js'
import { withServer } from './servers.js'
import { largeDocument, withBystanders } from './waits.js'

const fill = (unit) => (size) => unit.repeat(Math.floor(size / unit.length))
const documents = {
  prose: (size) => prose(1, size),
  '`{--`': fill('{--'),
  '`{--a--}`': fill('{--a--}'),
  '`[[`': fill('[['),
  'links, all different': (size) =>
    Array.from({ length: size / 20 }, (_, index) => `[[note ${index}]]`.padEnd(20)).join(''),
  'one line of `a`': fill('a'),
  recipe: fill('Add @salt{1%tsp} to the #pot{} for ~{2%minutes}.\n\n'),
}

async function measure(server, file_path, text) {
  const { call, close } = await connect(server)
  const { steps, check } = await largeDocument(server, call, file_path, text)
  const jobs = {
    ...steps,
    get_links: () => call('get_links', { file_path }),
    'grep `(a+)+$`': () => call('grep', { pattern: '(a+)+$', output_mode: 'count' }),
  }
  const figures = {}
  let delay = 0
  await withBystanders(server, async (during) => {
    for (const [name, job] of Object.entries(jobs)) {
      const { ms, longest } = await during(job)
      figures[name] = ms
      delay = Math.max(delay, longest)
    }
  })
  await check()
  await close()
  return { ...figures, "others' longest wait": delay }
}

export async function extremes(scale) {
  const lines = []
  for (const [name, make] of Object.entries(documents)) {
    const path = name === 'recipe' ? 'big.cook' : 'big.md'
    const [tenth, whole] = [
      await withServer('stockpot', (server) => measure(server, path, make(500_000 * scale))),
      await withServer('stockpot', (server) => measure(server, path, make(5_000_000 * scale))),
    ]
    if (lines.length === 0) lines.push(['document', ...Object.keys(whole)], Array(9).fill('---'))
    lines.push([name, ...Object.keys(whole).map((step) => `${show(tenth[step])} / ${show(whole[step])}`)])
  }
  return `${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n\nMilliseconds, at ${show(0.5 * scale)} MB / ${show(5 * scale)} MB.`
}
