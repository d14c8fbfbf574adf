// The most editors, in rooms of three with one typing, whose edits arrive within 100 ms at the 99th percentile.
import { closeRooms, openRooms, prepare, warmUp } from './typing.js'

const shape = { clients: 3, typists: 1 }
const STEP = 1.15
const STEP_SECONDS = 3

/**
 * Starts at `first` rooms, and adds some until two steps in a row fail, since one pause of the machine fails any step.
 * If none has passed, it closes some until one does.
 */
export async function capacity(server, first) {
  const rooms = await openRooms(server, 0, first, shape)
  await warmUp(rooms)
  const steps = []
  const step = async () => {
    const { p99, keptPace, saturated } = await prepare(rooms, STEP_SECONDS)(server)
    steps.push({ editors: rooms.length * shape.clients, p99, passed: p99 < 100 && keptPace, saturated })
    return steps.at(-1).passed
  }
  while ((await step()) || steps.at(-2)?.passed !== false)
    rooms.push(...(await openRooms(server, rooms.length, Math.ceil(rooms.length * STEP), shape)))
  while (!steps.some(({ passed }) => passed) && rooms.length > 1) {
    await closeRooms(server, rooms.splice(Math.floor(rooms.length / STEP)))
    await step()
  }
  await closeRooms(server, rooms)
  const { saturated } = steps.findLast(({ passed }) => !passed)
  return { editors: steps.findLast(({ passed }) => passed)?.editors ?? 0, saturated, details: steps }
}
