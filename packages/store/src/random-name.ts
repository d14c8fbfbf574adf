import { randomBytes } from 'node:crypto'

export function randomName(bytes = 9): string {
  return randomBytes(bytes).toString('hex')
}
