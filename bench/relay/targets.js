// The rows of the table, and what each must reach.

/** Two figures within a tenth of each other are level. */
const LEVEL = 1.1
const stock = { server: 'stock' }

const greps = {
  word: 'a word',
  ignoringCase: 'a word with `-i`',
  alternation: 'an alternation',
  amount: '`\\d+ tsp`',
}
const calls = { read: '`read`', edit: '`edit`', links: '`get_links`', search: '`search`' }

/**
 * A row shows one figure of one workload. `must` and `aim` are the most that Stockpot's may be: in the row's unit, or
 * as a multiple of the figure that `against` names. With `more` they are the least, and with `less` they say how many
 * times smaller it must be. `recorded` stands in for a baseline that was not run: it is the first release's figure on
 * two AMD EPYC cores.
 */
function rowsAt(scale) {
  const n = (count) => (count * scale).toLocaleString('en')
  const row = (workload, figure, unit, label, targets) => ({
    workload: scale === 1 ? workload : `${workload}${scale}`,
    figure,
    unit,
    label,
    ...targets,
  })
  const beside = (figure, name, must, aim) => ({ against: { figure, name }, must, aim })
  const peer = (must, aim) => ({ against: stock, must, aim })
  const halved = (recorded) => ({ against: { server: 'baseline' }, recorded, must: 0.5, aim: 0.25 })
  const [rooms, crowd, notes] = [`${n(200)} rooms of 3`, `one room of ${n(200)}`, `${n(10_000)} notes`]
  const jobs = {
    move: `moving ${n(2000)} linked notes`,
    import: `importing ${notes}`,
    search: `\`search\` in ${notes}`,
    grep: `\`grep\` over ${notes}`,
    store: 'storing 5 MB',
    save: 'a save of 5 MB',
    read: '`read` of 5 MB',
    edit: '`edit` in 5 MB',
    accept: 'an accept in 5 MB',
  }
  const each = (labels, make) => Object.entries(labels).map(([figure, label]) => make(figure, label))
  return [
    row('small', 'cpu', 'µs', `${rooms}: CPU an edit`, { ...peer(1.3, 2), less: true }),
    row('small', 'p99', 'ms', `${rooms}: delivery, p99`, peer(8, 2)),
    row('crowded', 'cpu', 'µs', `${crowd}: CPU an edit`, { ...peer(2.5, 6), less: true }),
    row('crowded', 'p99', 'ms', `${crowd}: delivery, p99`),
    row('capacity', 'editors', '', 'most editors with p99 under 100 ms', { ...peer(1.5, 3), more: true }),
    row('waits', 'nothing', 'ms', 'longest wait, with no job'),
    ...each(jobs, (figure, job) => row('waits', figure, 'ms', `longest wait during ${job}`, { must: 100, aim: 25 })),
    row(
      'host',
      'typed',
      'ms',
      `a host's five file reads, ${n(40)} documents typed in`,
      beside('none', 'none', 2, LEVEL),
    ),
    ...['path', 'name'].map((by) =>
      row('move', by, 'ms', `moving ${n(2000)} notes linked by ${by}`, beside(`${by}Plain`, 'no rewriting', 4, 2)),
    ),
    row('feed', 'followed', 'ms', `CPU with 20 typists and ${n(500)} followers`, beside('none', 'none', 3, 1.5)),
    row('open', 'cpu', 'ms', `CPU to create each of ${n(1000)} documents through a socket`, halved(4.3)),
    row('folder', 'seconds', 's', `first \`serve FOLDER\` of ${notes}`, halved(20)),
    ...each(greps, (figure, name) =>
      row('folder', figure, 'ms', `\`grep\` over ${notes}: ${name}`, beside(`${figure}Ripgrep`, 'ripgrep', 0.5, 0.25)),
    ),
    row('open', 'whole', 'MB', `${n(1000)} open documents: the whole process`, peer(2, LEVEL)),
    row('open', 'each', 'KB', `${n(1000)} open documents: growth for each`, { against: stock }),
    row('idle', 'p50', 'ms', 'one typist, idle server: delivery, median', { against: stock }),
    row('cold', 'ms', 'ms', `cold open after ${n(100_000)} keystrokes`, {
      against: { server: 'hocuspocus' },
      must: 1,
      aim: 0.5,
    }),
    ...each(calls, (figure, name) =>
      row('many', figure, 'ms', `${name} at ${notes}`, {
        against: { workload: 'few', name: '100 notes' },
        must: 2,
        aim: LEVEL,
      }),
    ),
    row('busy', 'p99', 'ms', `${rooms}, with grep and an import: delivery, p99`, { must: 100, aim: 50 }),
  ]
}

export const rows = [...rowsAt(1), ...rowsAt(10).map(({ must: _must, aim: _aim, recorded: _recorded, ...row }) => row)]
